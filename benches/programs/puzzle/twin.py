"""The stock birds' rules for `splash` and `blue`, on a row of twelve pigs that last."""

effects: list[tuple] = []


class Pig:
    def __init__(self, x: int) -> None:
        self.x, self.y, self.energy = x, 0, 1_000_000

    def set_energy(self, energy: int) -> None:
        lost = self.energy - energy
        if lost < 0:
            effects.append(("text", self.x, self.y, f"+{-lost}", "green"))
            self.energy = energy
            return
        if on_damage := getattr(self, "on_damage", None):
            lost = on_damage(lost)
        if not isinstance(lost, (int, float)):
            raise TypeError("on_damage must return a number")
        effects.append(("text", self.x, self.y, "blocked" if lost == 0 else str(-lost), "yellow"))
        effects.append(("sound", "bounce" if lost == 0 else "hit"))
        if self.energy <= lost:
            effects.append(("burst", self.x, self.y, "green"))
            effects.append(("sound", "pop"))
        self.energy -= lost


board = {(x, 0): Pig(x) for x in range(12)}
stock: dict[str, int] = {}


def splash(target: Pig) -> None:
    target.set_energy(target.energy - 1)
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        pig = board.get((target.x + dx, target.y + dy))
        if pig:
            pig.set_energy(pig.energy - 1)


def blue() -> None:
    for pig in sorted(board.values(), key=lambda pig: (pig.y, pig.x)):
        pig.set_energy(pig.energy - 1)


def play(command: str) -> None:
    effects.clear()
    bird, *words = command.split()
    aim = [int(word) for word in words]
    if stock.get(bird) == 0:
        raise ValueError(f"there is no {bird} bird left")
    if bird in stock:
        stock[bird] -= 1
    effects.append(("sound", "launch"))
    if aim:
        target = board[aim[0], 0]
        effects.append(("flight", bird, [aim]))
        splash(target)
    else:
        effects.append(("flight", bird, [[5.5, 0.0]]))
        blue()
    for place in [place for place, pig in board.items() if pig.energy <= 0]:
        del board[place]
    if any(place != (pig.x, pig.y) or not 0 <= pig.x < 12 for place, pig in board.items()):
        raise ValueError("this launch left a pig out of place")
    if not board:
        effects.append(("won",))


def tick(now: int) -> int:
    play("blue" if now % 4 == 0 else f"splash {now % 12}")
    return sum(pig.energy for pig in board.values()) if now % 1000 == 0 else 0
