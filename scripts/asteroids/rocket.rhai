//! The player's ship.
const COLOR = "white";
const GLYPH = "A";
const EDGE = "wrap";
const RADIUS = 12;
const SHAPE = [[2.6, 0], [-1.5, -1.5], [-0.6, 0], [-1.5, 1.5]];
/// How far ahead of its centre a bullet starts.
const MUZZLE = 10;
const SLOWEST_BULLET = 20;
const FASTEST_BULLET = 40;
/// The speed that each `thrust` adds.
const THRUST = 2;
/// The share of its speed that it keeps each tick.
const GLIDE = 0.92;

/// In degrees, counter-clockwise. 90 is up.
let angle = 90;

fn on_add() {
    this.radius = RADIUS;
}

fn on_tick() {
    this.dx *= GLIDE;
    this.dy *= GLIDE;
}

fn fire() {
    let ahead = heading(this.angle, MUZZLE);
    let speed = heading(this.angle, random(SLOWEST_BULLET, FASTEST_BULLET));
    add("bullet", #{ x: this.x + ahead[0], y: this.y + ahead[1], dx: speed[0], dy: speed[1] });
    sound("shoot");
}

fn thrust() {
    let push = heading(this.angle, THRUST);
    this.dx += push[0];
    this.dy += push[1];
}

fn look() {
    let blinks = now() < state("game").safe_until && now() % 4 < 2;
    #{ angle: this.angle, color: if blinks { "gray" } else { COLOR } }
}

fn test_a_bullet_starts_just_ahead() {
    play("fire");
    let bullet = all("bullet")[0];
    expect([bullet.x, bullet.y, bullet.radius, bullet.dx], [300, 290, 5, 0]);
    expect(bullet.dy <= -20 && bullet.dy >= -40, true);
}
