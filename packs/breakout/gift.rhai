//! Lets out another ball.
const COLOR = "white";
const POINTS = 20;

fn on_ball(ball) {
    this.shatter();
    add_ball(this.x, this.y, random(50, 130));
}

fn look() {
    #{ hollow: true }
}

fn test_it_holds_a_ball() {
    strike(given("gift"));
    expect(count("ball"), 1);
}
