score = 0


class Creature:
    def __init__(self, i: int) -> None:
        self.x, self.y = float(i % 1000), float(i * 7 % 1000)
        self.energy, self.age, self.pace, self.resting = 20 + i % 50, 0, 1.0 + (i % 5) * 0.5, False

    def on_tick(self) -> None:
        global score
        self.age += 1
        if self.resting:
            self.energy += 3
            if self.energy >= 60:
                self.resting = False
                score += self.age % 7 + int(self.x)
        else:
            self.energy -= 1
            self.x += self.pace
            if self.x > 1000.0 or self.x < 0.0:
                self.pace = -self.pace
            if self.energy <= 0:
                self.resting = True


creatures = [Creature(i) for i in range(3000)]


def tick(now: int) -> int:
    for creature in creatures:
        creature.on_tick()
    return score
