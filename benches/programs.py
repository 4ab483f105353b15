#!/usr/bin/env python3
"""Races the programs in benches/programs against their twins in CPython and Lua 5.4.

Usage: benches/programs.py POPWING [--old OLDER_POPWING] [--rounds N] [PROGRAM...]

Popwing's time is the processor time of `popwing run`, less that of the same run with no ticks, so
undo and the limits are on. A twin times its own ticks. Each keeps its best round.
"""

import argparse
import json
import math
import os
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "programs"
TICKS = {
    "hooks": 500,
    "boids": 10,
    "life": 60,
    "sand": 400,
    "search": 100,
    "recursion": 100,
    "words": 200,
    "sorting": 200,
    "particles": 1000,
    "puzzle": 20_000,
}
# An older release may be hundreds of times slower, so it plays this share of the ticks.
OLD_SHARE = 10
Result = tuple[float, int]


def processor_time(command: list[str]) -> tuple[float, str]:
    def used() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return used() - before, printed


def arguments(name: str, ticks: int) -> list[str]:
    if name != "puzzle":
        Path("level.toml").write_text(f'game = "{name}"\n')
        return ["level.toml", "--with", str(PROGRAMS / name), "--ticks", str(ticks)]
    moves = ["blue" if now % 4 == 0 else f"splash {now % 12}" for now in range(1, ticks + 1)]
    batches = (";".join(moves[start : start + 1000]) for start in range(0, ticks, 1000))
    return [str(PROGRAMS / name / "level.toml"), *(part for batch in batches for part in ("--do", batch))]


def run_popwing(popwing: str, name: str, ticks: int) -> Result:
    loading, _ = processor_time([popwing, "run", *arguments(name, 0), "--json"])
    seconds, printed = processor_time([popwing, "run", *arguments(name, ticks), "--json"])
    state = json.loads(printed)
    return seconds - loading, sum(pig["energy"] for pig in state["entities"]) if name == "puzzle" else state["score"]


def run_twin(interpreter: str, twin: str, name: str, ticks: int) -> Result:
    _, printed = processor_time([interpreter, str(PROGRAMS / twin), str(PROGRAMS / name / twin), str(ticks)])
    seconds, result = printed.split()
    return float(seconds), int(result)


def older(old: str, name: str, ticks: int, ours: float) -> str:
    try:
        return f"{run_popwing(old, name, ticks // OLD_SHARE)[0] * OLD_SHARE / ours:8.1f}"
    except subprocess.CalledProcessError:
        return " stopped"


def race(popwing: str, old: str | None, names: list[str], rounds: int) -> None:
    print(
        f"{'program':10} {'ms a tick':>10} {'CPython':>8} {'Lua 5.4':>8}{'   older' if old else ''}  (times Popwing's time)"
    )
    ratios = []
    for name in names:
        ticks, best = TICKS[name], [math.inf] * 3
        for _ in range(rounds):
            results = [
                run_popwing(popwing, name, ticks),
                run_twin(sys.executable, "twin.py", name, ticks),
                run_twin("lua5.4", "twin.lua", name, ticks),
            ]
            if len({result for _, result in results}) > 1:
                sys.exit(f"{name}: Popwing, CPython and Lua end differently: {[result for _, result in results]}")
            best = [min(earlier, seconds) for earlier, (seconds, _) in zip(best, results)]
        ours, python, lua = best
        ratios.append((python / ours, lua / ours))
        row = f"{name:10} {ours / ticks * 1e3:10.4f} {python / ours:8.2f} {lua / ours:8.2f}"
        print(row + (older(old, name, ticks, ours) if old else ""), flush=True)
    means = [statistics.geometric_mean(column) for column in zip(*ratios)]
    print(f"{'geometric mean':21} {means[0]:8.2f} {means[1]:8.2f}  (the results agree)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("popwing", type=os.path.abspath)
    parser.add_argument("programs", nargs="*", metavar="PROGRAM")
    parser.add_argument("--old", type=os.path.abspath)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_intermixed_args()
    if unknown := set(args.programs) - set(TICKS):
        parser.error(f"there is no program {unknown.pop()}. Use any of: {' '.join(TICKS)}")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["POPWING_HOME"] = folder
        race(args.popwing, args.old, args.programs or list(TICKS), args.rounds)


if __name__ == "__main__":
    main()
