//! The player's ship. The game turns it by changing `angle`.
import "lib/geometry" as geometry;
const COLOR = "white";
const GLYPH = "A";
const EDGE = "wrap";
const SHAPE = [[2.6, 0], [-1.5, -1.5], [-0.6, 0], [-1.5, 1.5]];
const MUZZLE = 10;
const BULLET_SPEED = 30;
const THRUST = 2;

let angle = 90;

// GIVEN
fn on_add() {
    this.radius = 12;
}

// GIVEN
fn look() {
    #{ angle: this.angle }
}

/// Adds a "bullet" MUZZLE ahead of the rocket's centre, flying that way at BULLET_SPEED.
// TASK
fn fire() {
    let muzzle = geometry::step(this.angle, MUZZLE);
    let flight = geometry::step(this.angle, BULLET_SPEED);
    add("bullet", #{ x: this.x + muzzle[0], y: this.y + muzzle[1], dx: flight[0], dy: flight[1] });
}

/// Adds a step of THRUST, in the way that it points, to the rocket's `dx` and `dy`.
fn thrust() {
    let gain = geometry::step(this.angle, THRUST);
    this.dx += gain[0];
    this.dy += gain[1];
}

/// In a test, speeds the rocket up, which a player can do only in survival.
fn push_rocket() {
    trigger(rocket(), "thrust", []);
}

fn random_board(kind) {
    let calls = [];
    for turn in 0..random(2, 8) {
        calls.push(pick([["play", "left; left"], ["play", "right"], ["play", "fire; wait"], ["push_rocket"]]));
    }
    calls + [["play", "fire; wait 2"]]
}

fn test_a_bullet_leaves_the_muzzle() {
    let ship = rocket();
    ship.angle = 30;
    play("fire");
    let bullet = all("bullet")[0];
    expect([bullet.x, bullet.y], [300 + 5 * sqrt(3.0), 295]);
    expect([bullet.dx, bullet.dy], [15 * sqrt(3.0), -15]);
}

fn test_thrust_adds_up() {
    let ship = rocket();
    push_rocket();
    expect([ship.dx, ship.dy], [0, -2]);
    ship.angle = 180;
    push_rocket();
    expect([ship.dx, ship.dy], [-2, -2]);
}

fn test_hidden_a_moving_rocket_fires_no_faster() {
    let ship = rocket();
    ship.dx = 7;
    play("fire");
    expect(all("bullet")[0].dx, 0);
}
