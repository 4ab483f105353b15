//! The player's bat.
const SHAPE = "box";
const COLOR = "cyan";
const LENGTH = 72;
/// How far it moves in a tick while a key is held.
const SPEED = 11;
/// Degrees from straight up at which a ball leaves either end.
const SLANT = 60;

let width = LENGTH;
let height = 6;

fn slide_to(x) {
    this.x = clamp(x, this.width / 2, width() - this.width / 2);
}

fn send_back(ball) {
    let offset = clamp((ball.x - this.x) / (this.width / 2), -1, 1);
    trigger(ball, "fly", [90 - SLANT * offset]);
    sound("bounce");
}

fn test_it_stays_on_the_board() {
    play("aim 5 100; left");
    expect(paddle().x, 36);
}

fn test_its_right_end_sends_a_ball_up_and_to_the_right() {
    let ball = add_ball(paddle().x + 30, paddle().y - 10, -90);
    play("wait");
    expect(ball.dx > 0 && ball.dy < 0, true);
}
