//! A beam that hits the first asteroid ahead.
const KEY = "e";
const COLOR = "cyan";
/// Ticks between shots.
const RELOAD = 5;

let ready_at = 0;

fn on_fire_weapon(rocket) {
    if now() < this.ready_at {
        return;
    }
    this.ready_at = now() + RELOAD;
    let beam = ray(rocket.x, rocket.y, rocket.angle, 0, "asteroid");
    show_flight("bullet", beam.path);
    sound("shoot");
    if beam.hit != () {
        hit_asteroid(beam.hit);
    }
}

fn test_it_hits_what_is_ahead_and_then_reloads() {
    let rock = given("shrinking", #{ x: 300, y: 100, radius: 40 });
    play("template_name; template_name");
    expect(rock.radius, 35);
}
