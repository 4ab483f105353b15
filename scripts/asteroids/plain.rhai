//! Stops when it is hit, and goes a while later.
const COLOR = "purple";
const GLYPH = "o";
const EDGE = "wrap";
/// Ticks from the first hit until it goes.
const LINGER = 100;

let stopped = false;

fn on_hit(bullet) {
    if !this.stopped {
        this.stopped = true;
        this.dx = 0;
        this.dy = 0;
        this.after(LINGER, "vanish");
    }
}

fn vanish() {
    this.remove();
}

fn look() {
    if this.stopped {
        #{ color: "gray", glyph: "z", art: "stopped" }
    }
}

fn test_it_moves_by_its_velocity() {
    let rock = given("plain", #{ x: 25, y: 50, dx: -5, radius: 20 });
    play("wait");
    expect([rock.x, rock.y], [20, 50]);
}

fn test_it_wraps_once_wholly_past_the_edge() {
    let rock = given("plain", #{ x: 610, y: 50, dx: 10, radius: 20 });
    play("wait");
    expect(rock.x, 620);
    play("wait");
    expect(rock.x, -10);
}

fn test_a_second_hit_does_not_restart_the_count() {
    let rock = given("plain", #{ x: 100, y: 100, dx: 5, radius: 20 });
    shoot(rock);
    shoot(rock);
    play("wait 98");
    expect(rock.x, 105);
    play("wait");
    expect(rock.exists(), false);
}
