WIDTH, HEIGHT = 100, 60


class Life:
    def __init__(self) -> None:
        self.cells: list[list[int]] = []
        self.score, seed = 0, 1
        for y in range(HEIGHT):
            self.cells.append([])
            for _ in range(WIDTH):
                seed = seed * 48271 % 2147483647
                self.cells[y].append(seed % 2)

    def live_neighbours(self, x: int, y: int) -> int:
        count = 0
        for dy in (-1, 0, 1):
            for dx in (-1, 0, 1):
                if dx != 0 or dy != 0:
                    count += self.cells[(y + dy + HEIGHT) % HEIGHT][(x + dx + WIDTH) % WIDTH]
        return count

    def tick(self, now: int) -> int:
        following, alive = [], 0
        for y in range(HEIGHT):
            row = []
            for x in range(WIDTH):
                count = self.live_neighbours(x, y)
                cell = 1 if count == 3 or (count == 2 and self.cells[y][x] == 1) else 0
                row.append(cell)
                alive += cell
            following.append(row)
        self.cells = following
        self.score += alive
        return self.score


tick = Life().tick
