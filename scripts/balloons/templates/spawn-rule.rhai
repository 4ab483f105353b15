//! Every fifth frame, a row of balloons rises.
const EVERY = 5;

fn on_spawn() {
    for x in 7..13 {
        add("balloon", #{ x: x, y: height() - 2 });
    }
}

fn test_six_come_on_the_fifth_frame() {
    play("wait 5");
    expect(count("balloon"), 6);
}
