//! Every three seconds, an asteroid falls from the top.
const EVERY = 30;

fn on_spawn() {
    add("splitting", #{ x: random(0, width()), y: 0, dy: 8, radius: 30 });
}

fn test_one_falls_after_thirty_ticks() {
    play("wait 30");
    expect(count("splitting"), 1);
}
