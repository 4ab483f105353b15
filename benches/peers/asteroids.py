"""The asteroids tick in Python. Usage: asteroids.py FILE SIZE TICKS"""

import sys
import time
from math import sqrt

CELL = 128.0


class Thing:
    __slots__ = ("alive", "dx", "dy", "gone_at", "id", "kind", "r", "x", "y")

    def __init__(self, id: int, kind: str, x: float, y: float, dx: float, dy: float, r: float) -> None:
        self.id, self.kind, self.x, self.y, self.dx, self.dy, self.r = id, kind, x, y, dx, dy, r
        self.alive = True
        self.gone_at = 0


def swarm(things: list[Thing], size: float, ticks: int) -> None:
    """With only bouncing asteroids, moving and bouncing are one loop."""
    for _ in range(ticks):
        for t in things:
            dx, dy, r = t.dx, t.dy, t.r
            t.x = x = t.x + dx
            t.y = y = t.y + dy
            if x <= r if dx < 0.0 else x + r >= size:
                t.dx = -dx
            if y <= r if dy < 0.0 else y + r >= size:
                t.dy = -dy


def swept_cells(t: Thing) -> tuple[int, int, int, int]:
    x, y, r = t.x, t.y, t.r
    x0, y0 = x - t.dx, y - t.dy
    if x0 > x:
        x0, x = x, x0
    if y0 > y:
        y0, y = y, y0
    return int((x0 - r) // CELL), int((x + r) // CELL), int((y0 - r) // CELL), int((y + r) // CELL)


def hits(bullets: list[Thing], rocks: list[Thing]) -> list[tuple[float, int, int, Thing, Thing]]:
    """Files the bullets in a uniform grid by their swept boxes, and looks each rock up in it."""
    grid: dict[int, list[Thing]] = {}
    for b in bullets:
        left, right, top, bottom = swept_cells(b)
        for row in range(top, bottom + 1):
            for cell in range(row * 4096 + left, row * 4096 + right + 1):
                grid.setdefault(cell, []).append(b)
    found = set()
    for a in rocks:
        left, right, top, bottom = swept_cells(a)
        for row in range(top, bottom + 1):
            for cell in range(row * 4096 + left, row * 4096 + right + 1):
                if cell not in grid:
                    continue
                for b in grid[cell]:
                    vx, vy = b.dx - a.dx, b.dy - a.dy
                    x, y, reach = b.x - a.x - vx, b.y - a.y - vy, a.r + b.r
                    gap, when = x * x + y * y - reach * reach, 0.0
                    if gap >= 0.0:
                        closing, speed = -(x * vx + y * vy), vx * vx + vy * vy
                        root = closing * closing - speed * gap
                        if closing <= 0.0 or root <= 0.0:
                            continue
                        when = (closing - sqrt(root)) / speed
                    if when < 1.0:
                        found.add((when, b.id, a.id, b, a))
    return sorted(found)


def battle(things: list[Thing], size: float, ticks: int) -> list[Thing]:
    bullets = [t for t in things if t.kind == "bullet"]
    rocks = [t for t in things if t.kind != "bullet"]
    last_id = len(things)
    for tick in range(1, ticks + 1):
        for group in bullets, rocks:
            for t in group:
                t.x += t.dx
                t.y += t.dy
        for _, _, _, b, a in hits(bullets, rocks):
            if not (b.alive and a.alive):
                continue
            b.alive = False
            if a.kind == "plain":
                a.dx = a.dy = 0.0
                a.gone_at = a.gone_at or tick + 100
            elif a.kind == "shrinking":
                a.r -= 5.0
                a.alive = a.r > 15.0
            else:
                a.alive = False
                for shift in (-a.r, a.r) if a.r >= 10.0 else ():
                    last_id += 1
                    rocks.append(Thing(last_id, a.kind, a.x + shift, a.y + shift, a.dx, a.dy, a.r / 2))
        bullets = [b for b in bullets if b.alive and -b.r <= b.x <= size + b.r and -b.r <= b.y <= size + b.r]
        rocks = [a for a in rocks if a.alive and a.gone_at != tick + 1]
        for a in rocks:
            x, y, r = a.x, a.y, a.r
            if r < x < size - r and r < y < size - r:
                continue
            if a.kind == "shrinking":
                if x <= r if a.dx < 0.0 else x + r >= size:
                    a.dx = -a.dx
                if y <= r if a.dy < 0.0 else y + r >= size:
                    a.dy = -a.dy
            else:
                if x + r < 0.0 if a.dx < 0.0 else a.dx > 0.0 and x - r > size:
                    a.x += size + 2 * r if a.dx < 0.0 else -(size + 2 * r)
                if y + r < 0.0 if a.dy < 0.0 else a.dy > 0.0 and y - r > size:
                    a.y += size + 2 * r if a.dy < 0.0 else -(size + 2 * r)
    return sorted(bullets + rocks, key=lambda t: t.id)


def main() -> None:
    size, ticks = float(sys.argv[2]), int(sys.argv[3])
    with open(sys.argv[1]) as lines:
        things = [Thing(id, kind, *map(float, rest)) for id, (kind, *rest) in enumerate(map(str.split, lines), 1)]
    has_bullets = any(t.kind == "bullet" for t in things)
    started = time.perf_counter()
    if has_bullets:
        things = battle(things, size, ticks)
    else:
        swarm(things, size, ticks)
    print(time.perf_counter() - started)
    for t in things:
        print(t.x, t.y, t.dx, t.dy, t.r)


main()
