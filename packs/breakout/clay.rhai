//! Breaks at the first hit. Each row has its own colour.
const COLOR = "orange";
const RAINBOW = ["pink", "red", "orange", "yellow", "green", "blue", "purple"];

fn on_ball(ball) {
    this.shatter();
}

fn look() {
    #{ color: RAINBOW[(this.y / 18).to_int() % RAINBOW.len()] }
}
