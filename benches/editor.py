"""Times `popwing lsp` on each stock game's rules: python3 benches/editor.py target/release/popwing

Each question follows a change to the text, so each answer includes loading the game again.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROUNDS = 20
QUESTIONS = ["marks", "completion", "hover", "signatureHelp", "definition"]


class Server:
    def __init__(self, binary: str, home: str) -> None:
        pipe, env = subprocess.PIPE, {**os.environ, "POPWING_HOME": home}
        self.process = subprocess.Popen([binary, "lsp"], stdin=pipe, stdout=pipe, cwd=home, env=env)
        self.ask("initialize", {"capabilities": {}})
        self.send(method="initialized", params={})

    def send(self, **message: Any) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def read(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def ask(self, method: str, params: Any) -> Any:
        self.send(id=1, method=method, params=params)
        while "id" not in (answer := self.read()):
            pass
        return answer["result"]


def times(server: Server, path: Path, question: str, version: int) -> list[float]:
    """Milliseconds from a change to the answer. Every second text does not parse."""
    found = []
    for turn in range(ROUNDS):
        version += 1
        line = "fn probe() { random(1, 2) }" if turn % 2 else "fn probe() { random(1, "
        text = f"{path.read_text(encoding='utf-8')}\n{line}"
        document = {"uri": path.as_uri(), "version": version}
        start = time.perf_counter()
        server.send(
            method="textDocument/didChange",
            params={"textDocument": document, "contentChanges": [{"text": text}]},
        )
        if question == "marks":
            while server.read()["params"].get("version") != version:
                pass
        else:
            column = {"signatureHelp": 22, "definition": 5}.get(question, 15)
            position = {"line": text.count("\n"), "character": column}
            assert server.ask(f"textDocument/{question}", {"textDocument": document, "position": position})
        found.append(1000 * (time.perf_counter() - start))
    return found


def main() -> None:
    binary = str(Path(sys.argv[1]).resolve())
    print(f"{'median/worst ms':16}", *(f"{question:>14}" for question in QUESTIONS))
    for path in sorted((Path(__file__).resolve().parent.parent / "scripts").glob("*/game.rhai")):
        if path.parent.name == "templates":
            continue
        with tempfile.TemporaryDirectory() as home:
            server = Server(binary, home)
            opened = {"uri": path.as_uri(), "version": 0, "text": ""}
            server.send(method="textDocument/didOpen", params={"textDocument": opened})
            columns = [times(server, path, question, ROUNDS * n) for n, question in enumerate(QUESTIONS)]
            print(f"{path.parent.name:16}", *(f"{statistics.median(c):9.0f}/{max(c):<4.0f}" for c in columns))
            server.ask("shutdown", None)
            server.send(method="exit")
            server.process.wait()


if __name__ == "__main__":
    main()
