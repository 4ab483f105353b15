//! Creeps towards the rocket. One bullet stops it.
const COLOR = "red";
const SPEED = 3;

fn on_add() {
    this.radius = 14;
}

fn on_tick() {
    if rocket() != () {
        let velocity = heading(this.angle_to(rocket()), SPEED);
        this.dx = velocity[0];
        this.dy = velocity[1];
    }
}

fn on_touch_rocket(rocket) {
    hurt_rocket();
    this.remove();
}

fn on_bullet_strike(bullet) {
    show_burst(this.x, this.y, COLOR);
    add_score(50);
    this.remove();
}

fn test_it_costs_a_life_unless_it_is_shot() {
    shoot(given("template_name", #{ x: 300, y: 250 }));
    given("template_name", #{ x: 300, y: 250 });
    play("wait 10");
    expect([score(), state("game").lives], [50, 2]);
}
