//! Splits into two halves when it is hit.
//!
//! One of radius r goes, and leaves two of its own kind with radius r / 2 and the same velocity,
//! at (x - r, y - r) and (x + r, y + r). Halves with a radius under SMALLEST are not added.
const COLOR = "blue";
const GLYPH = "+";
const EDGE = "wrap";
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

/// Each asteroid as `[x, y, radius, dx, dy]`, from left to right.
fn pieces() {
    observe().asteroids.map(|rock| rock.extract(0, 5))
}

fn test_it_becomes_two_of_half_the_size() {
    shoot(given("splitting", #{ x: 300, y: 300, radius: 20 }));
    expect(pieces(), [[280, 280, 10, 0, 0], [320, 320, 10, 0, 0]]);
}

fn test_halves_that_are_too_small_go() {
    shoot(given("splitting", #{ x: 100, y: 100, radius: 8 }));
    expect(pieces(), []);
}

fn test_hidden_moving_halves() {
    shoot(given("splitting", #{ x: 200, y: 200, dx: 4, dy: -2, radius: 25 }));
    expect(pieces(), [[179, 173, 12.5, 4, -2], [229, 223, 12.5, 4, -2]]);
}

fn test_hidden_exactly_the_smallest_size() {
    shoot(given("splitting", #{ x: 100, y: 100, radius: 10 }));
    expect(count("asteroid"), 2);
}

fn test_hidden_a_half_splits_again() {
    given("splitting", #{ x: 300, y: 300, radius: 40 });
    shoot_number(0, 0, 0);
    shoot_number(0, 0, 0);
    expect(pieces().map(|piece| piece[2]), [10, 10, 20]);
}
