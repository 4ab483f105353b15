from math import sqrt

SIGHT, TOO_CLOSE, TOP_SPEED = 60.3, 15.3, 6.0
score = 0


class Boid:
    def __init__(self, i: int) -> None:
        self.x, self.y, self.dx, self.dy = float(i * 37 % 1000), float(i * 91 % 997), i % 7 - 3.0, i % 5 - 2.0

    def on_tick(self) -> None:
        global score
        seen, steer_x, steer_y = 0, 0.0, 0.0
        for other in boids:
            if other is self:
                continue
            dx = other.x - self.x
            dy = other.y - self.y
            distance = sqrt(dx * dx + dy * dy)
            if distance < SIGHT:
                seen += 1
                pull = -0.2 if distance < TOO_CLOSE else 0.01
                steer_x += dx * pull + (other.dx - self.dx) * 0.1
                steer_y += dy * pull + (other.dy - self.dy) * 0.1
        if seen > 0:
            self.dx += steer_x / seen
            self.dy += steer_y / seen
        speed = sqrt(self.dx * self.dx + self.dy * self.dy)
        if speed > TOP_SPEED:
            self.dx *= TOP_SPEED / speed
            self.dy *= TOP_SPEED / speed
        score += seen


boids = [Boid(i) for i in range(600)]


def tick(now: int) -> int:
    for boid in boids:
        boid.on_tick()
    for boid in boids:
        boid.x = (boid.x + boid.dx + 1000.0) % 1000.0
        boid.y = (boid.y + boid.dy + 1000.0) % 1000.0
    return score
