#!/usr/bin/env python3
"""Builds a release binary, and measures it beside CPython, Lua 5.4 and LuaJIT.

Usage: benches/run.py [--old OLDER_POPWING] [PART...]. It needs a Unix with `lua5.4`, `luajit` and GNU `time`.

With `--old`, the parts `programs`, `beside_old` and `grading` measure that binary too.
"""

import argparse
import fcntl
import json
import math
import os
import pty
import random
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

sys.dont_write_bytecode = True
import programs as twins

HERE = Path(__file__).resolve().parent
POPWING = str(HERE.parent / "target/release/popwing")
PEERS = {
    "CPython": [sys.executable, str(HERE / "peers/asteroids.py")],
    "Lua 5.4": ["lua5.4", str(HERE / "peers/asteroids.lua")],
    "LuaJIT": ["luajit", str(HERE / "peers/asteroids.lua")],
}
ROUNDS = 5
OLD: str | None = None


def write_level(kinds: list[str], size: int, game: str = "asteroids") -> None:
    """Writes the same things as level.toml for Popwing and things.txt for the peers."""
    rng = random.Random(1)
    level = [f'game = "{game}"\nspawn = []\n[settings.game]\nwidth = {size}\nheight = {size}\n']
    things = []
    for kind in kinds:
        radius, speed = (5, rng.randint(20, 40)) if kind == "bullet" else (rng.randint(20, 40), rng.randint(5, 20))
        angle = rng.uniform(0, math.tau)
        x, y = (rng.randint(radius, size - radius) for _ in "xy")
        dx, dy = (round(speed * part, 2) or 0.01 for part in (math.cos(angle), math.sin(angle)))
        level.append(f'[[entity]]\nkind = "{kind}"\nx = {x}\ny = {y}\ndx = {dx}\ndy = {dy}\nradius = {radius}\n')
        things.append(f"{kind} {x} {y} {dx} {dy} {radius}\n")
    Path("level.toml").write_text("".join(level))
    Path("things.txt").write_text("".join(things))


def output(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def race(title: str, size: int, ticks: int, ours: dict[str, list[str]]) -> None:
    """Takes turns, so that a busy moment falls on everyone, and keeps each one's best round."""
    commands = ours | {name: peer + ["things.txt", str(size), str(ticks)] for name, peer in PEERS.items()}
    best = dict.fromkeys(commands, math.inf)
    agreed = None
    for _ in range(ROUNDS):
        for name, command in commands.items():
            elapsed, *lines = output(command).splitlines()
            state = [[float(number) for number in line.split()] for line in lines]
            agreed = agreed or state
            if state != agreed:
                sys.exit(f"{title}: {name} ends in another state than Popwing")
            best[name] = min(best[name], float(elapsed) / ticks)
    print(f"{title} (the final states agree)")
    for name, seconds in best.items():
        print(f"  {name:10} {seconds * 1e6:10.1f} us a tick  {seconds / best['Popwing']:7.2f} x Popwing's time")


def ticks_of(count: int, *extra: str, work: str = "ticks") -> list[str]:
    return [POPWING, "bench", work, "level.toml", str(count), *extra]


def swarm() -> None:
    write_level(["shrinking"] * 10_000, 12_000)
    race("swarm: 10,000 shrinking asteroids", 12_000, 500, {"Popwing": ticks_of(500)})


def battle() -> None:
    for size in 12_000, 4_000:
        write_level([["plain", "shrinking", "splitting"][i % 3] for i in range(2_000)] + ["bullet"] * 500, size)
        hits = json.loads(output([POPWING, "run", "level.toml", "--ticks", "20", "--json"]))["score"] // 10
        race(
            f"battle: 2,000 asteroids and 500 bullets on {size} square, {hits} hits in 20 ticks",
            size,
            20,
            {"Popwing": ticks_of(20)},
        )


def scripted() -> None:
    write_level(["ball"] * 10_000, 12_000, "scripted")
    game = str(HERE / "scripted")
    ours = {"Popwing": ticks_of(20, game), "bare Rhai": ticks_of(20, f"{game}/ball.rhai", game, work="bare")}
    race("scripted: 10,000 entities, each with an on_tick", 12_000, 20, ours)


def wall(command: list[str], rounds: int) -> float:
    def once() -> float:
        started = time.perf_counter()
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return time.perf_counter() - started

    return statistics.median(once() for _ in range(rounds))


def start_up() -> None:
    print("start-up, median of 100")
    pythons = dict.fromkeys(path for path in (sys.executable, "/usr/bin/python3") if Path(path).exists())
    print(f"  popwing run birds --do blue  {wall([POPWING, 'run', 'birds', '--do', 'blue'], 100) * 1e3:.1f} ms")
    for python in pythons:
        print(f"  {python} -c pass  {wall([python, '-c', 'pass'], 100) * 1e3:.1f} ms")


def peak_megabytes(command: list[str]) -> float:
    timed = subprocess.run(
        ["time", "-f", "%M", *command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    return int(timed.stderr.split()[-1]) / 1024


def scale() -> None:
    def measure(command: list[str]) -> tuple[float, float]:
        return min(wall(command, 1) for _ in range(ROUNDS)), peak_megabytes(command)

    figures: dict[str, list[tuple[float, float]]] = {}
    for count in 10_000, 100_000:
        write_level((["shrinking", "splitting"] * 2 + ["bullet"]) * (count // 5), int(math.sqrt(count) * 240))
        Path("pigs.txt").write_text("regular\nhelmet\n" * (count // 2))
        loading = measure([POPWING, "run", "level.toml", "--json"])
        figures.setdefault("TOML level, loaded and printed", []).append(loading)
        ticks = min(float(output(ticks_of(20)).split()[0]) for _ in range(ROUNDS))
        figures.setdefault("20 ticks of battle on it", []).append((ticks, measure(ticks_of(20))[1]))
        figures.setdefault("text level and `blue`", []).append(
            measure([POPWING, "run", "pigs.txt", "--do", "blue", "--json"])
        )
    print("scale: 10,000 then 100,000 entities at the same density")
    for name, ((small, small_mb), (large, large_mb)) in figures.items():
        print(f"  {name}: {small * 1e3:.0f} then {large * 1e3:.0f} ms ({large / small:.1f} x), ", end="")
        print(f"{small_mb:.0f} then {large_mb:.0f} MB ({large_mb / small_mb:.1f} x)")


def hour() -> None:
    runs = [json.loads(output([POPWING, "bench", "hour", "asteroids", "0"])) for _ in range(3)]
    early, late = (min(run["minutes"][minute] for run in runs) * 1e6 for minute in (1, 59))
    print(f"an hour of turning and firing: {early:.1f} us a tick in minute 2, {late:.1f} us in minute 60")
    print(
        f"seeking in its first 30 minutes: the slowest of 3,000 takes {max(run['slowest_seek'] for run in runs) * 1e3:.1f} ms"
    )


def draw() -> None:
    write_level(["plain", "shrinking", "splitting", "splitting"] * 250, 2_400)
    reader, screen = pty.openpty()
    fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("4H", 50, 200, 0, 0))
    child = subprocess.Popen(
        ticks_of(100, work="draw"),
        stdin=screen,
        stdout=screen,
        stderr=subprocess.PIPE,
        start_new_session=True,
        env=os.environ | {"COLORTERM": "truecolor", "NO_COLOR": ""},
    )
    os.close(screen)
    try:
        while os.read(reader, 1 << 20):
            pass
    except OSError:
        pass  # Linux ends a pseudo-terminal with an error.
    frames = sorted(json.loads(child.communicate()[1])["frames"])
    print(
        f"drawing 1,000 asteroids at 200x50: median {frames[200] * 1e3:.1f} ms, 99th percentile {frames[396] * 1e3:.1f} ms"
    )


def write_row() -> list[str]:
    """Writes the par-5 row, and returns the arguments that solve it."""
    kinds = {1: "regular", 2: "helmet", 3: "moustache", 5: "king"}
    row = " ".join(kinds[energy] for energy in (2, 1, 3, 1, 5, 2, 1, 2))
    Path("level.toml").write_text(
        f'rows = ["{row}"]\n[settings.game]\nstock = {{ splash = 2, bouncing = 2, magnetic = 1, blue = 1 }}'
    )
    return ["solve", "level.toml", "--json"]


def solve() -> None:
    command = [POPWING, *write_row()]
    answer = json.loads(output(command))
    print(
        f"solve 2 1 3 1 5 2 1 2: par {answer['par']} after {answer['tried']:,} launches, in {wall(command, ROUNDS):.2f} s"
    )


def grading() -> None:
    for popwing in filter(None, (POPWING, OLD)):
        print(popwing, flush=True)
        subprocess.run([sys.executable, str(HERE / "grading.py"), popwing], check=popwing == POPWING)


def programs() -> None:
    twins.race(POPWING, OLD, list(twins.TICKS), ROUNDS)


def plain_build() -> None:
    subprocess.run(["cargo", "build", "--locked", "--quiet"], cwd=HERE.parent, check=True)
    print("ticks a second in the build that plain `cargo run` makes")
    for name in "life", "boids":
        seconds, _ = twins.run_popwing(str(HERE.parent / "target/debug/popwing"), name, 20)
        print(f"  {name:10} {20 / seconds:6.0f}")


def beside_old() -> None:
    """Whole processes, taking turns."""

    def compare(title: str, arguments: list[str], rounds: int) -> None:
        commands = [[popwing, *arguments] for popwing in (POPWING, OLD) if popwing]
        times = [[wall(command, 1) for command in commands] for _ in range(rounds)]
        new, old = (min(column) * 1e3 for column in zip(*times))
        new_mb, old_mb = map(peak_megabytes, commands)
        print(
            f"  {title:32} {new:8.1f} ms, was {old:8.1f} ({old / new:5.2f} x as fast); {new_mb:4.0f} MB, was {old_mb:4.0f}"
        )

    if not OLD:
        return
    print(f"beside {OLD}")
    compare("start-up", ["run", "birds", "--do", "blue"], 100)
    compare("the par-5 row", write_row(), ROUNDS)
    write_level(["shrinking"] * 10_000, 12_000)
    compare("swarm, 5,000 ticks", ["run", "level.toml", "--ticks", "5000", "--json"], ROUNDS)
    write_level([["plain", "shrinking", "splitting"][i % 3] for i in range(2_000)] + ["bullet"] * 500, 4_000)
    compare("battle, 500 ticks", ["run", "level.toml", "--ticks", "500", "--json"], ROUNDS)
    Path("pigs.txt").write_text("regular\nhelmet\n" * 50_000)
    compare("100,000 pigs and `blue`", ["run", "pigs.txt", "--do", "blue", "--json"], ROUNDS)


ALL = (programs, plain_build, beside_old, swarm, battle, scripted, start_up, scale, hour, draw, solve, grading)
PARTS = {part.__name__: part for part in ALL}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=" ".join(PARTS))
    parser.add_argument("--old", type=os.path.abspath)
    args = parser.parse_args()
    OLD = args.old
    if unknown := [name for name in args.parts if name not in PARTS]:
        sys.exit(f"There is no part {unknown[0]}. Use any of: {' '.join(PARTS)}")
    subprocess.run(
        ["cargo", "build", "--release", "--locked", "--features", "bench", "--quiet"], cwd=HERE.parent, check=True
    )
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["POPWING_HOME"] = folder
        for name in args.parts or PARTS:
            PARTS[name]()
            sys.stdout.flush()
