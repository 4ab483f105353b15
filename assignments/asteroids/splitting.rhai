//! A hit breaks it in two, unless its radius is under SMALLEST. Either way it goes.
//!
//! Both pieces are of its own kind, with half its radius r. One starts r to its left, with a `dx` that is
//! PUSH less than its own, and one r to its right, with PUSH more. Both keep its `y` and `dy`.
const COLOR = "blue";
const EDGE = "wrap";
const SMALLEST = 12;
const PUSH = 3;

fn on_hit(bullet) {
    if this.radius >= SMALLEST {
        for side in [-1, 1] {
            let x = this.x + side * this.radius;
            add("splitting", #{ x: x, y: this.y, dx: this.dx + side * PUSH, dy: this.dy, radius: this.radius / 2 });
        }
    }
    this.remove();
}

fn test_two_pieces_fly_apart() {
    shoot(given("splitting", #{ x: 200, y: 400, dy: 1, radius: 12 }));
    expect(observe().asteroids, [[188, 401, 6, -3, 1, "splitting"], [212, 401, 6, 3, 1, "splitting"]]);
}

fn test_a_small_one_only_goes() {
    shoot(given("splitting", #{ x: 200, y: 400, radius: 11 }));
    expect(count("splitting"), 0);
}

fn test_hidden_a_moving_one() {
    shoot(given("splitting", #{ x: 200, y: 400, dx: 10, radius: 30 }));
    expect(observe().asteroids.map(|rock| rock[3]), [7, 13]);
}
