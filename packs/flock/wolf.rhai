//! Hunts the nearest sheep, unless the dog is close.
const COLOR = "red";
const GLYPH = "W";
const SHAPE = [[1.6, 0], [-1, -1], [-0.5, 0], [-1, 1]];
const EDGE = "bounce";
const SPEED = 3.2;
const FEAR = 110;
/// Ticks for which it rests after a meal.
const REST = 80;

let hungry_at = 0;

fn on_add() {
    this.radius = 9;
}

fn on_tick() {
    let prey = this.nearest("sheep");
    if this.distance_to(dog()) < FEAR {
        this.steer(dog(), -0.8);
    } else if prey == () || now() < this.hungry_at {
        this.limit_speed(0.5);
    } else if this.distance_to(prey) > this.radius + prey.radius {
        this.steer(prey, 0.4);
    } else {
        show_burst(prey.x, prey.y, COLOR);
        sound("hit");
        prey.remove();
        this.hungry_at = now() + REST;
    }
    this.limit_speed(SPEED);
}

fn look() {
    #{ angle: this.facing() }
}

fn test_it_takes_one_sheep_and_rests() {
    let pair = given([[305, 150], [310, 150]]);
    add("wolf", #{ x: 300, y: 150 });
    play("wait");
    expect([pair[0].exists(), pair[1].exists(), outcome()], [false, true, "playing"]);
}
