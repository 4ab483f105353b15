//! Splits into two halves when it is hit.
const COLOR = "blue";
const GLYPH = "+";
const EDGE = "wrap";
/// A half with a smaller radius than this goes.
const SMALLEST = 5;

fn on_hit(bullet) {
    this.remove();
    let half = this.radius / 2;
    if half < SMALLEST {
        return;
    }
    for shift in [-this.radius, this.radius] {
        add(this.kind, #{ x: this.x + shift, y: this.y + shift, dx: this.dx, dy: this.dy, radius: half });
    }
}

fn test_it_becomes_two_of_half_the_size() {
    shoot(given("splitting", #{ x: 300, y: 300, radius: 20 }));
    let halves = asteroids().map(|half| [half.x, half.y, half.radius]);
    expect(halves, [[280, 280, 10], [320, 320, 10]]);
}

fn test_halves_that_are_too_small_go() {
    shoot(given("splitting", #{ x: 100, y: 100, radius: 9 }));
    expect(count("asteroid"), 0);
}
