//! Runs where you point, or the way that you hold.
const COLOR = "orange";
const GLYPH = "D";
const SHAPE = [[1.6, 0], [-1, -1], [-0.5, 0], [-1, 1]];
const EDGE = "bounce";
const SPEED = 7.0;
const BARK_REACH = 150;
const BARK_FORCE = 3.0;
/// Ticks before it can bark again.
const BREATH = 20;

/// The `[x, y]` that it is running to.
let target = ();
let next_bark = 0;
let angle = 0.0;

fn on_add() {
    this.radius = 9;
    this.target = [this.x, this.y];
}

fn run_to(point) {
    this.target = [clamp(point[0], 0, width()), clamp(point[1], 0, height())];
}

// Keys that are held together add up, as each moves the target along its own axis.
fn run(step) {
    let x = if step[0] == 0 { this.target[0] } else { this.x + 2 * SPEED * step[0] };
    let y = if step[1] == 0 { this.target[1] } else { this.y + 2 * SPEED * step[1] };
    this.run_to([x, y]);
}

fn on_tick() {
    this.dx = this.target[0] - this.x;
    this.dy = this.target[1] - this.y;
    this.limit_speed(SPEED);
    if this.distance_to(this.target) > 1 {
        this.angle = this.facing();
    }
}

fn bark() {
    if now() < this.next_bark {
        return;
    }
    this.next_bark = now() + BREATH;
    show_text(this.x, this.y - 20, "Woof!", "yellow");
    sound([["G3", 0.06], ["D3", 0.1]], "saw");
    for animal in this.near("sheep", BARK_REACH) + this.near("wolf", BARK_REACH) {
        animal.steer(this, -BARK_FORCE);
    }
}

fn look() {
    #{ angle: this.angle, layer: 1 }
}

fn test_it_runs_to_the_pointer_and_stops() {
    play("aim 100 300; wait 15");
    expect([dog().x, dog().y], [100, 300]);
}

fn test_a_second_bark_must_wait() {
    let sheep = given([[dog().x + 120, dog().y]])[0];
    play("bark; bark");
    expect(sheep.dx, BARK_FORCE);
}
