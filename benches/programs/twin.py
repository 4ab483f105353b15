"""Runs a program's twin.py for some ticks, and prints the seconds and the score."""

import sys
import time
from pathlib import Path

names: dict = {}
exec(Path(sys.argv[1]).read_text(), names)
started = time.process_time()
scores = [names["tick"](now) for now in range(1, int(sys.argv[2]) + 1)]
print(time.process_time() - started, scores[-1], sep="\n")
