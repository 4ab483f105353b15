//! Turns back when it is hit, until its armour is gone.
const COLOR = "orange";
const EDGE = "wrap";

let armour = 3;

fn on_hit(bullet) {
    this.dx = -this.dx;
    this.dy = -this.dy;
    this.armour -= 1;
    if this.armour == 0 {
        this.remove();
    }
}

fn test_a_hit_turns_it_back() {
    let rock = given("template_name", #{ x: 100, y: 100, dx: 5, radius: 30 });
    shoot(rock);
    expect([rock.dx, rock.armour], [-5, 2]);
}
