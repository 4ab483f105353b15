//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up rows of the letters `resta`, with `x` for a rock and `.` for a gap. No new gems will enter.
fn given(rows) {
    let game = state("game");
    game.refills = false;
    clear_board();
    resize_board(rows[0].len(), rows.len());
    for (row, y) in rows {
        for (letter, x) in row.to_chars() {
            if letter != '.' {
                put(LEGEND[`${letter}`]?.kind ?? `${letter}`, x, y);
            }
        }
    }
}

/// The board in the letters that `given` takes. Any other kind is a `*`.
fn rows() {
    let rows = [];
    for y in 0..height() {
        let row = "";
        for x in 0..width() {
            row += letter_of(at(x, y)?.kind);
        }
        rows.push(row);
    }
    rows
}

private fn letter_of(kind) {
    for letter in LEGEND.keys() {
        if LEGEND[letter]?.kind == kind {
            return letter;
        }
    }
    "*"
}

fn observe() {
    let powers = gems().filter(|gem| is_power(gem)).map(|gem| `${gem.x} ${gem.y}: ${gem.kind}`);
    #{ rows: rows(), powers: powers, score: score() }
}

fn random_board(kind) {
    let rows = [];
    for y in 0..6 {
        let row = "";
        for x in 0..6 {
            row += pick("resta".to_chars());
        }
        rows.push(row);
    }
    let gem = if kind in kinds("gem") { kind } else { pick(kinds("gem")) };
    let x = random(0, 5);
    let y = random(0, 5);
    let calls = [["given", rows], ["put", gem, x, y]];
    if !is_power(gem) {
        calls.push(["put", gem, x, if y < 3 { y + 1 } else { y - 1 }]);
        calls.push(["put", gem, if x < 3 { x + 1 } else { x - 1 }, y]);
    }
    calls + [["play", `tap ${x} ${y}`]]
}

fn test_a_group_needs_three_that_share_sides() {
    given(["rre", "esr"]);
    expect_refused("tap 0 0");
    expect([rows(), score()], [["rre", "esr"], 0]);
}

fn test_a_larger_group_scores_more_for_each_gem() {
    given(["rrreeee"]);
    play("tap 0 0");
    expect(score(), 3 * 15);
    play("tap 6 0");
    expect(score(), 3 * 15 + 4 * 20);
}

fn test_a_quick_run_earns_a_power_gem() {
    given(["rrreeessstttaaa"]);
    play("tap 0 0; tap 3 0; wait 25; tap 6 0; tap 9 0; tap 13 0");
    expect(rows(), [".............*."]);
}

fn test_a_pause_ends_the_run() {
    given(["rrreeessstttaaa"]);
    play("tap 0 0; tap 3 0; wait 26; tap 6 0; tap 9 0; tap 13 0");
    expect(count("gem"), 0);
}

fn test_there_is_always_something_to_tap() {
    given(["rrr"]);
    this.refills = true;
    play("tap 0 0");
    expect(group_of(gem_at(0, 0)).len(), 3);
}

fn test_the_goal_wins_when_time_runs_out() {
    add_score(GOAL);
    play("wait 599");
    expect(outcome(), "playing");
    play("wait");
    expect(outcome(), "won");
}

fn test_less_than_the_goal_loses() {
    add_score(GOAL - 1);
    play("wait 600");
    expect(outcome(), "lost");
}
