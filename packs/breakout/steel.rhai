//! Takes three hits, and darkens with each.
const COLOR = "#d5dcea";
const SHADES = ["#59627a", "#939db5", COLOR];
const POINTS = 50;

let strength = 3;

fn on_ball(ball) {
    this.strength -= 1;
    if this.strength > 0 {
        sound("hit");
    } else {
        this.shatter();
    }
}

fn look() {
    #{ color: SHADES[clamp(this.strength, 1, 3) - 1] }
}

fn test_the_third_hit_breaks_it() {
    let brick = given("steel");
    for wanted in [true, true, false] {
        strike(brick);
        expect(brick.exists(), wanted);
    }
}
