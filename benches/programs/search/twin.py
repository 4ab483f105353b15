from collections import deque

WIDTH, HEIGHT = 80, 80
STEPS = [(1, 0), (0, 1), (-1, 0), (0, -1)]
maze: list[list[bool]] = []
score, seed = 0, 7
for line in range(HEIGHT):
    maze.append([])
    for _ in range(WIDTH):
        seed = seed * 48271 % 2147483647
        maze[line].append(line > 0 and seed % 4 == 0)


def total_distance(walls: list[list[bool]], start: int) -> int:
    distance = [[-1] * WIDTH for _ in range(HEIGHT)]
    distance[0][start] = 0
    queue, total = deque([(start, 0)]), 0
    while queue:
        here_x, here_y = queue.popleft()
        far = distance[here_y][here_x]
        total += far
        for step_x, step_y in STEPS:
            x, y = here_x + step_x, here_y + step_y
            if 0 <= x < WIDTH and 0 <= y < HEIGHT and not walls[y][x] and distance[y][x] < 0:
                distance[y][x] = far + 1
                queue.append((x, y))
    return total


def tick(now: int) -> int:
    global score
    score += total_distance(maze, now % WIDTH)
    return score
