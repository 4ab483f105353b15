const SIGHT = 60.3;
const TOO_CLOSE = 15.3;
const TOP_SPEED = 6.0;

fn on_tick() {
    let seen = 0;
    let steer_x = 0.0;
    let steer_y = 0.0;
    for other in all("boid") {
        if other == this {
            continue;
        }
        let dx = other.x - this.x;
        let dy = other.y - this.y;
        let distance = sqrt(dx * dx + dy * dy);
        if distance < SIGHT {
            seen += 1;
            let pull = if distance < TOO_CLOSE { -0.2 } else { 0.01 };
            steer_x += dx * pull + (other.dx - this.dx) * 0.1;
            steer_y += dy * pull + (other.dy - this.dy) * 0.1;
        }
    }
    if seen > 0 {
        this.dx += steer_x / seen;
        this.dy += steer_y / seen;
    }
    let speed = sqrt(this.dx * this.dx + this.dy * this.dy);
    if speed > TOP_SPEED {
        this.dx *= TOP_SPEED / speed;
        this.dy *= TOP_SPEED / speed;
    }
    add_score(seen);
}
