#!/usr/bin/env python3
"""Times `popwing grade` on a class of 300, with 200 random boards each, for every ready assignment of one script.

Usage: benches/grading.py PATH_TO_POPWING [ASSIGNMENT...]

Two thirds of the class are right, so they run every board. The rest are faulty and have a board
shrunk, apart from three whose hook never ends. It exits with 1 if a class takes 30 seconds or more.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

STUDENTS, RIGHT, LOOPING, TARGET_SECONDS = 300, 200, 3, 30
ASSIGNMENTS = Path(__file__).resolve().parent.parent / "assignments"


def time_class(popwing: Path, kind: str, desk: Path) -> float:
    def run(*args: str | Path) -> bytes:
        return subprocess.run([popwing, *args], cwd=desk, check=True, stdout=subprocess.PIPE).stdout

    reference = ASSIGNMENTS / kind / f"{kind}.rhai"
    wrong = sorted((ASSIGNMENTS / kind / "wrong").glob("*.rhai"))
    run("assign", reference, "-o", "hw", *(part for path in wrong for part in ("--wrong", path)))

    right = reference.read_text(encoding="utf-8")
    looping = re.sub(r"^fn .*\{$", r"\g<0> loop {}", right, count=1, flags=re.MULTILINE)
    texts = [right] * RIGHT + [looping] * LOOPING
    texts += [wrong[n % len(wrong)].read_text(encoding="utf-8") for n in range(STUDENTS - len(texts))]
    (desk / "class").mkdir()
    for number, text in enumerate(texts):
        (desk / "class" / f"student{number:03}.rhai").write_text(f"{text}// {number}\n", encoding="utf-8")

    start = time.perf_counter()
    report = run("grade", "hw", "class", "--json", "--csv", "grades.csv")
    seconds = time.perf_counter() - start

    rows = json.loads(report)["submissions"]
    full = [row for row in rows if row["score"] == row["max_score"]]
    assert (len(rows), len(full)) == (STUDENTS, RIGHT), "the grades are wrong"
    assert all(row["status"] == "graded" for row in rows), "a submission was stopped"
    assert any("200 random boards" in test["output"] for test in full[0]["tests"])
    return seconds


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    popwing = Path(sys.argv[1]).resolve()
    kinds = sys.argv[2:] or sorted(
        path.name for path in ASSIGNMENTS.iterdir() if (path / f"{path.name}.rhai").is_file()
    )
    print(f"{STUDENTS} submissions, 200 random boards each, {os.cpu_count()} cores")
    slowest = 0.0
    for kind in kinds:
        with tempfile.TemporaryDirectory() as desk:
            seconds = time_class(popwing, kind, Path(desk))
        print(f"{kind:10} {seconds:5.1f} s", flush=True)
        slowest = max(slowest, seconds)
    sys.exit(slowest >= TARGET_SECONDS)


if __name__ == "__main__":
    main()
