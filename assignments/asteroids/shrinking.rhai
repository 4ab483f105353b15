//! A hit halves its radius and turns it round, so that it goes back the way it came.
//!
//! It goes once its radius is SMALLEST or less.
const COLOR = "pink";
const EDGE = "bounce";
const SMALLEST = 8;

fn on_hit(bullet) {
    this.radius /= 2;
    this.dx = -this.dx;
    this.dy = -this.dy;
    if this.radius <= SMALLEST {
        this.remove();
    }
}

fn test_it_halves_and_turns_round() {
    let rock = given("shrinking", #{ x: 300, y: 100, dx: 2, dy: -3, radius: 40 });
    shoot(rock);
    expect([rock.exists(), rock.radius, rock.dx, rock.dy], [true, 20, -2, 3]);
}

fn test_the_smallest_size_goes() {
    shoot(given("shrinking", #{ x: 300, y: 100, radius: 16 }));
    expect(count("shrinking"), 0);
}

fn test_hidden_an_odd_radius() {
    let rock = given("shrinking", #{ x: 300, y: 100, radius: 17 });
    shoot(rock);
    expect(rock.radius, 8.5);
}
