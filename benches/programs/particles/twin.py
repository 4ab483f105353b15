class Sparks:
    def __init__(self) -> None:
        self.sparks: list[dict[str, float]] = []
        self.score = 0

    def tick(self, now: int) -> int:
        for i in range(20):
            self.sparks.append({"x": 50.0, "y": 0.0, "dx": (i - 10) * 0.25, "dy": 4.0 + now % 3, "life": 30 + i})
        bounces = 0
        for spark in self.sparks:
            spark["dy"] -= 0.25
            spark["x"] += spark["dx"]
            spark["y"] += spark["dy"]
            spark["life"] -= 1
            if spark["y"] < 0.0:
                spark["dy"] *= -0.5
                bounces += 1
        self.sparks = [spark for spark in self.sparks if spark["life"] > 0]
        self.score += bounces + len(self.sparks)
        return self.score


tick = Sparks().tick
