//! Shrinks with each hit, and bounces off the edges.
const COLOR = "pink";
const GLYPH = "-";
const EDGE = "bounce";
const SHRINK_AMOUNT = 5;
/// It goes at this radius or less.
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

fn test_it_goes_at_the_smallest_size() {
    shoot(given("shrinking", #{ x: 100, y: 100, radius: 20 }));
    expect(count("asteroid"), 0);
}

fn test_it_bounces_on_touching_a_wall() {
    let rock = given("shrinking", #{ x: 25, y: 100, dx: -5, dy: 3, radius: 20 });
    play("wait");
    expect([rock.dx, rock.dy], [5, 3]);
}
