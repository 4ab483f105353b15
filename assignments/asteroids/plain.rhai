//! Stops dead at the first hit, is drawn gray from then on, and goes LINGER ticks later.
//!
//! Later hits change nothing.
const COLOR = "purple";
const EDGE = "wrap";
const LINGER = 20;

let is_hit = false;

fn on_hit(bullet) {
    this.dx = 0;
    this.dy = 0;
    this.is_hit = true;
    this.after(LINGER, "leave");
}

fn leave() {
    this.remove();
}

fn look() {
    if this.is_hit {
        #{ color: "gray" }
    }
}

fn test_it_stops_and_turns_gray() {
    let rock = given("plain", #{ x: 100, y: 100, dx: 3, dy: 4, radius: 30 });
    expect(trigger(rock, "look", []), ());
    shoot(rock);
    expect([rock.dx, rock.dy, trigger(rock, "look", [])], [0, 0, #{ color: "gray" }]);
}

fn test_it_lingers_and_goes() {
    shoot(given("plain", #{ x: 100, y: 100, radius: 30 }));
    play("wait 19");
    expect(count("plain"), 1);
    play("wait");
    expect(count("plain"), 0);
}

fn test_hidden_a_second_hit() {
    let rock = given("plain", #{ x: 200, y: 200, radius: 30 });
    shoot(rock);
    play("wait 9");
    shoot(rock);
    play("wait 10");
    expect(count("plain"), 0);
}
