//! Bounces off the top and the sides, and grows faster with each return.
const COLOR = "white";
const EDGE = "bounce";
const RADIUS = 5;
const SPEED = 5.0;
const TOP_SPEED = 9.0;

let speed = SPEED;

fn on_add() {
    this.radius = RADIUS;
}

// A ball that flew level would never come down.
fn on_tick() {
    if abs(this.dy) < this.speed / 4 {
        this.fly(if this.dx > 0 { -20 } else { -160 });
    }
}

fn fly(degrees) {
    this.speed = min(this.speed * 1.02, TOP_SPEED);
    this.dx = this.speed * cos(degrees.to_radians());
    this.dy = -this.speed * sin(degrees.to_radians());
}

fn test_a_level_ball_is_sent_down() {
    let ball = add_ball(100, 200, 0);
    play("wait");
    expect(ball.dy > 1 && ball.dx > 1, true);
}
