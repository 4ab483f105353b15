//! Sends a larger, faster wave each time the last is cleared.
const EVERY = 10;
const WAVES = 5;
/// Each wave has this many asteroids more than its number.
const EXTRA = 2;
const SMALLEST = 25;
const LARGEST = 40;
const SLOWEST = 2;

let wave = 0;

fn on_spawn() {
    if count("asteroid") > 0 {
        return;
    }
    if this.wave >= WAVES {
        win();
        return;
    }
    this.wave += 1;
    show_text(width() / 2, height() / 3, `Wave ${this.wave}`, "cyan");
    for i in 0..this.wave + EXTRA {
        send_one(SLOWEST + random(0, this.wave));
    }
}

// It starts at the side that is further from the rocket.
fn send_one(speed) {
    let radius = random(SMALLEST, LARGEST);
    let velocity = heading(random(0, 359), speed);
    let x = if (rocket()?.x ?? 0) > width() / 2 { radius } else { width() - radius };
    let y = random(radius, height() - radius);
    add(pick(kinds("asteroid")), #{ x: x, y: y, dx: velocity[0], dy: velocity[1], radius: radius });
}

fn test_the_next_wave_waits_for_a_clear_sky() {
    play("wait 30");
    expect([this.wave, count("asteroid")], [1, 3]);
    for rock in asteroids() {
        rock.remove();
    }
    play("wait 10");
    expect([this.wave, count("asteroid")], [2, 4]);
}
