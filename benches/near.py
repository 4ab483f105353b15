#!/usr/bin/env python3
"""Times a tick in which every entity calls `near` and then moves, for two crowds of the same density.

Usage: benches/near.py POPWING [TICKS]. It needs a Unix.
"""

import math
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

ROUNDS = 3
GAME = """const BOARD = "space";
const TICKS_PER_SECOND = 10;
const WIDTH = {side};
const HEIGHT = {side};

fn on_start() {{
    for i in 0..{count} {{
        add("dot", #{{ x: random(0.0, WIDTH), y: random(0.0, HEIGHT) }});
    }}
}}
"""
DOT = """let seen = 0;

fn on_tick() {
    this.seen = this.near("dot", 15).len();
    this.x += random(-1.0, 1.0);
}
"""


def processor_seconds(command: list[str], folder: str) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def seconds_for_a_tick(popwing: str, count: int, ticks: int) -> float:
    """Loading and printing are timed apart, and taken off."""
    with tempfile.TemporaryDirectory() as folder:
        scripts = Path(folder, "scripts", "crowd")
        scripts.mkdir(parents=True)
        (scripts / "game.rhai").write_text(GAME.format(side=round(10 * math.sqrt(count)), count=count))
        (scripts / "dot.rhai").write_text(DOT)
        idle, busy = (
            min(processor_seconds([popwing, "run", "crowd", "--ticks", str(n)], folder) for _ in range(ROUNDS))
            for n in (0, ticks)
        )
    return (busy - idle) / ticks


def main() -> None:
    popwing, ticks = str(Path(sys.argv[1]).resolve()), int(sys.argv[2]) if sys.argv[2:] else 50
    small, large = seconds_for_a_tick(popwing, 1_000, 10 * ticks), seconds_for_a_tick(popwing, 10_000, ticks)
    print(
        f"near: 1,000 then 10,000 entities: {small * 1e3:.2f} then {large * 1e3:.2f} ms a tick ({large / small:.1f} x)"
    )


if __name__ == "__main__":
    main()
