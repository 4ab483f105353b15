"""Runs a program's twin.py for some ticks, and prints the seconds and the score."""

import importlib
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, str(Path(sys.argv[1]).parent))
tick = importlib.import_module("twin").tick
started = time.process_time()
scores = [tick(now) for now in range(1, int(sys.argv[2]) + 1)]
print(time.process_time() - started, scores[-1], sep="\n")
