//! Helpers for tests, and the tests of the rules.

/// In a test, sends the flock to the top left corner, adds a sheep at each `[x, y]`, and returns those.
fn given(places) {
    for sheep in all("sheep") {
        sheep.x = random(40.0, 80.0);
        sheep.y = random(30.0, 50.0);
    }
    places.map(|place| add("sheep", #{ x: place[0], y: place[1] }))
}

fn test_the_last_sheep_in_the_pen_wins() {
    let pen = all("pen")[0];
    add_score(GOAL - 1);
    given([[pen.x, pen.y]]);
    play("wait");
    expect(outcome(), "won");
}

fn test_too_few_sheep_lose() {
    all("sheep")[0].remove();
    play("wait");
    expect(outcome(), "lost");
}
