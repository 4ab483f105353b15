//! Shrinks with each hit, and bounces off the edges.
//!
//! A hit takes SHRINK_AMOUNT off its radius. It goes once its radius is SMALLEST or less.
const COLOR = "pink";
const GLYPH = "-";
const EDGE = "bounce";
const SHRINK_AMOUNT = 5;
const SMALLEST = 15;

fn on_hit(bullet) {
    this.radius -= SHRINK_AMOUNT;
    if this.radius <= SMALLEST {
        this.remove();
    }
}

fn test_a_hit_shrinks_it() {
    let rock = given("shrinking", #{ x: 100, y: 100, radius: 50 });
    shoot(rock);
    expect(rock.radius, 45);
}

fn test_a_small_one_goes() {
    shoot(given("shrinking", #{ x: 100, y: 100, radius: 17 }));
    expect(count("asteroid"), 0);
}

fn test_hidden_exactly_the_smallest_size() {
    shoot(given("shrinking", #{ x: 100, y: 100, radius: 20 }));
    expect(count("asteroid"), 0);
}

fn test_hidden_several_hits() {
    let rock = given("shrinking", #{ x: 100, y: 100, radius: 26 });
    shoot(rock);
    shoot(rock);
    expect(rock.radius, 16);
}

fn test_hidden_motion_after_a_hit() {
    let rock = given("shrinking", #{ x: 35, y: 100, dx: -5, dy: 3, radius: 30 });
    shoot(rock);
    play("wait");
    expect([rock.x, rock.dx, rock.dy], [25, 5, 3]);
}
