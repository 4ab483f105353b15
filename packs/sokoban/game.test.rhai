//! Helpers for tests, and the tests of the rules.

/// In a test, sets up a level from rows such as `["#@$.#"]`.
fn given(rows) {
    clear_board();
    resize_board(rows[0].len(), rows.len());
    for (row, y) in rows {
        for (symbol, x) in row.to_chars() {
            let entry = LEGEND[`${symbol}`] ?? [];
            for thing in if type_of(entry) == "array" { entry } else { [entry] } {
                add(thing.kind, #{ x: x, y: y });
            }
        }
    }
    trigger("game", "on_start", []);
}

/// The columns of the player and of each crate.
fn columns() {
    (all("player") + all("crate")).map(|thing| thing.x)
}

fn test_the_player_pushes_one_crate() {
    given(["@$  ."]);
    play("right; right; left");
    expect(columns(), [1, 3]);
}

fn test_a_wall_an_edge_or_a_second_crate_blocks() {
    for row in ["@#$ .", "@$# .", "@$$..", ".@$"] {
        given([row]);
        expect_refused("right");
        expect_refused("up");
    }
}

fn test_the_score_counts_the_crates_that_are_home() {
    given(["@* .$."]);
    expect(score(), 1);
    play("right");
    expect(score(), 0);
    play("right");
    expect([score(), outcome()], [1, "playing"]);
}

fn test_the_last_crate_wins() {
    given([".$ +$ "]);
    play("left; left");
    expect(outcome(), "playing");
    given(["*+ $ ", "     "]);
    play("down; right; right; right; up; left; left");
    expect(outcome(), "won");
}
