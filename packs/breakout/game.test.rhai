//! Helpers for tests, and the tests of the rules.

/// In a test, adds a brick of a kind below the wall, and returns it.
fn given(kind) {
    add(kind, #{ x: 240, y: 150 })
}

/// In a test, hits a brick from below with a ball, and takes the ball away.
fn strike(brick) {
    let ball = add_ball(brick.x, brick.y + 13, 90);
    play("wait");
    ball.remove();
}

fn test_a_fast_ball_breaks_only_the_first_brick_in_its_way() {
    let lower = given("clay");
    let upper = add("clay", #{ x: 240, y: 132 });
    let ball = add("ball", #{ x: 240, y: 190, dy: -80 });
    play("wait");
    expect([lower.exists(), upper.exists(), ball.y, ball.dy, score()], [false, true, 161, 80, 10]);
}

fn test_there_is_one_serve_at_a_time() {
    play("serve; serve");
    expect(count("ball"), 1);
}

fn test_only_the_last_ball_costs_a_life() {
    add_ball(20, 250, -90);
    add_ball(20, 200, -90);
    play("wait 4");
    expect(this.lives, LIVES);
    play("wait 10");
    expect(this.lives, LIVES - 1);
}

fn test_the_last_life_loses() {
    this.lives = 1;
    add_ball(20, 250, -90);
    play("wait 4");
    expect(outcome(), "lost");
}

fn test_the_last_brick_wins() {
    for brick in all("brick") {
        brick.remove();
    }
    strike(given("clay"));
    expect(outcome(), "won");
}
