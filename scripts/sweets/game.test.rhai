//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up rows of the letters `roygbp`, with `x` for a wafer and `.` for a gap. No new sweets will enter.
fn given(rows) {
    let game = state("game");
    game.refills = false;
    clear_board();
    resize_board(rows[0].len(), rows.len());
    for (row, y) in rows {
        for (letter, x) in row.to_chars() {
            let fields = LEGEND[`${letter}`];
            if fields != () {
                let kind = fields.remove("kind");
                add(kind, fields + #{ x: x, y: y });
            } else if letter != '.' {
                throw `no sweet has the letter ${letter}`;
            }
        }
    }
}

/// In a test, gives a special to the sweet in a column and a row.
fn give_special(special, x, y) {
    let sweet = sweet_at(x, y);
    sweet.special = special;
}

fn observe() {
    #{ rows: rows(), specials: specials(), score: score() }
}

fn random_board(kind) {
    // Three reds are one swap from a line, and one of them has the special.
    let x = random(0, 3);
    let y = random(0, 6);
    let rows = [];
    for row in 0..7 {
        let letters = "";
        for column in 0..7 {
            letters += if row == y && column - x in [0, 1, 3] { "r" } else { pick("oygbp".to_chars()) };
        }
        rows.push(letters);
    }
    let special = if kind in kinds("special") { kind } else { pick(kinds("special")) };
    [["given", rows], ["give_special", special, x + pick([0, 1, 3]), y], ["play", `swap ${x + 2} ${y} ${x + 3} ${y}`]]
}

fn test_a_swap_needs_neighbours_and_a_line() {
    given(["rgrr", "bygb"]);
    expect_refused("swap 0 1 1 1");
    expect_refused("swap 1 0 3 0");
    expect_refused("swap 0 0 0 0");
    expect([rows(), this.moves], [["rgrr", "bygb"], MOVES]);
}

fn test_the_second_round_pays_double() {
    given(["ygg.", "rrgr"]);
    play("swap 2 1 3 1");
    expect([rows(), score()], [["....", "y..."], 30 + 60]);
}

fn test_the_last_move_loses_unless_it_reaches_the_goal() {
    given(["rrgr"]);
    this.moves = 1;
    play("swap 2 0 3 0");
    expect(outcome(), "lost");
    given(["rrgr"]);
    this.moves = 1;
    add_score(GOAL - score() - 30);
    play("swap 2 0 3 0");
    expect(outcome(), "won");
}

fn test_a_board_with_no_move_is_reshuffled() {
    given(["rrgr"]);
    this.refills = true;
    for turn in 0..5 {
        play(legal_commands()[0]);
        expect([count("sweet"), lines(sweets()), legal_commands().is_empty()], [4, [], false]);
    }
}
