//! A bot that keeps the paddle under the lowest ball, a little to one side.

fn bot_command() {
    let balls = reading_order(all("ball"));
    if balls.is_empty() {
        return "serve";
    }
    let falling = balls.filter(|ball| ball.dy > 0);
    let ball = falling.get(-1) ?? balls[-1];
    let gap = ball.x + 25 * sin(now() / 50.0) - paddle().x;
    if gap < -6 { "left" } else if gap > 6 { "right" } else { "wait" }
}

fn test_it_returns_the_ball() {
    for tick in 0..200 {
        let command = bot_command();
        play(if command == "wait" { command } else { `${command}; wait` });
    }
    expect([state("game").lives, score() >= 30], [3, true]);
}
