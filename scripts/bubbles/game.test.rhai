//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up rows of the letters `rygbp`, with `.` for a gap. The launcher is under the middle column of an even row.
fn given(rows) {
    clear_board();
    resize_board(rows[0].len(), rows.len() / 2 * 2 + 5);
    for (row, y) in rows {
        for (letter, x) in row.to_chars() {
            if letter != '.' {
                put(LEGEND[`${letter}`]?.kind ?? `${letter}`, x, y);
            }
        }
    }
    add_launcher([]);
}

/// In a test, fires a bubble of a kind at an angle. 90 is straight up, and more is to the left.
fn shoot(kind, angle) {
    let launcher = launcher();
    launcher.queue[0] = kind;
    launcher.turn_to(angle);
    play("fire");
}

/// The rows down to the lowest bubble, in the letters that `given` takes. Any other kind is a `*`.
fn rows() {
    let rows = [];
    for y in 0..=(bubbles().get(-1)?.y ?? -1) {
        let row = "";
        for x in 0..width() {
            row += letter_of(bubble_at(x, y)?.kind);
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
    #{ rows: rows(), score: score() }
}

fn random_board(kind) {
    let rows = [];
    for y in 0..random(2, 4) {
        let row = "";
        for x in 0..7 {
            row += pick("rygb".to_chars());
        }
        rows.push(row);
    }
    let bubble = if kind in kinds("bubble") { kind } else { pick(kinds("bubble")) };
    [["given", rows], ["shoot", bubble, random(30, 150)]]
}

fn test_two_of_a_kind_only_stick() {
    given(["ggrbb"]);
    shoot("cherry", 92);
    expect([rows(), score()], [["ggrbb", ".r..."], 0]);
}

fn test_what_no_longer_hangs_drops() {
    given(["g.rrb", "...y."]);
    put("plum", 4, 2);
    shoot("cherry", 92);
    expect(rows(), ["g...b", "...y.", "....p"]);
    given(["grr..", "..y.."]);
    shoot("cherry", 92);
    expect([rows(), score()], [["g...."], 30 + 30 + 20]);
}

fn test_a_shot_banks_off_the_wall() {
    given(["b...."]);
    shoot("lime", 50);
    expect(rows(), ["b...g"]);
    given(["b...."]);
    shoot("lime", 35);
    expect(rows(), ["b.g.."]);
}

fn test_clearing_the_top_row_wins_even_with_the_last_shot() {
    given([".rr..", "..y.."]);
    this.shots = 1;
    shoot("cherry", 92);
    expect(outcome(), "won");
}

fn test_running_out_of_shots_loses() {
    given(["ggrbb"]);
    this.shots = 1;
    shoot("lemon", 92);
    expect(outcome(), "lost");
}

fn test_reaching_the_launcher_loses() {
    given(["ggrbb"]);
    shoot("lemon", 90);
    shoot("plum", 90);
    expect(outcome(), "playing");
    shoot("lemon", 90);
    expect(outcome(), "lost");
}
