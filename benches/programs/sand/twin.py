WIDTH, HEIGHT = 80, 60


class Sand:
    def __init__(self) -> None:
        self.sand, self.score = [[0] * WIDTH for _ in range(HEIGHT)], 0

    def tick(self, now: int) -> int:
        moved = 0
        for x in range(WIDTH):
            self.sand[0][x] = 1 if (x * 7 + now * 3) % 5 < 2 else 0
            if x % 3 != 0:
                self.sand[HEIGHT - 1][x] = 0
        for y in range(HEIGHT - 2, -1, -1):
            for x in range(1, WIDTH - 1):
                if self.sand[y][x] == 0:
                    continue
                for side in (0, -1, 1):
                    if self.sand[y + 1][x + side] == 0:
                        self.sand[y + 1][x + side] = 1
                        self.sand[y][x] = 0
                        moved += 1
                        break
        self.score += moved
        return self.score


tick = Sand().tick
