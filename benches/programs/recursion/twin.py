WIDTH, HEIGHT = 7, 7
score = 0


def fibonacci(n: int) -> int:
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


def is_safe(queens: list[int], column: int) -> bool:
    row = len(queens)
    for earlier in range(row):
        if queens[earlier] == column or abs(queens[earlier] - column) == row - earlier:
            return False
    return True


def solutions(queens: list[int]) -> int:
    if len(queens) == HEIGHT:
        return 1
    found = 0
    for column in range(WIDTH):
        if is_safe(queens, column):
            queens.append(column)
            found += solutions(queens)
            queens.pop()
    return found


def tick(now: int) -> int:
    global score
    score += fibonacci(20 + now % 2) + solutions([])
    return score
