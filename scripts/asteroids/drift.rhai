//! Now and then, adds one asteroid of any kind, anywhere.
const EVERY = 20;
const SMALLEST = 20;
const LARGEST = 40;
const SLOWEST = 5;
const FASTEST = 20;

fn on_spawn() {
    let kind = pick(kinds("asteroid"));
    let radius = random(SMALLEST, LARGEST);
    // One that bounces has to start wholly inside.
    let margin = if setting(kind, "EDGE") == "bounce" { radius } else { 0 };
    let speed = heading(pick([0, 90, 180, 270]), random(SLOWEST, FASTEST));
    add(kind, #{
        x: random(margin, width() - margin),
        y: random(margin, height() - margin),
        dx: speed[0],
        dy: speed[1],
        radius: radius,
    });
}

fn test_one_asteroid_comes_every_twenty_ticks() {
    play("wait 19");
    expect(count("asteroid"), 0);
    play("wait 21");
    expect(count("asteroid"), 2);
}
