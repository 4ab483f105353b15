//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up a closed board from rows of `*` and `.`, such as `["*..", "..."]`.
fn given(rows) {
    given(LAYER, rows[0].len(), rows.len(), 0);
    for cell in cells() {
        cell.mine = rows[cell.y][cell.x] == '*';
    }
    count_mines();
}

/// In a test, sets up a closed board on which a layer will lay some mines at the first `open`.
fn given(layer, columns, rows, amount) {
    let game = state("game");
    game.layer = layer;
    game.to_lay = amount;
    clear_board();
    resize_board(columns, rows);
    fill_gaps();
}

/// The board as text: `#` is closed, `F` a flag, `*` an opened mine, and a digit an open cell's count.
fn rows() {
    let rows = [];
    rows.pad(height(), "");
    for cell in cells() {
        let inside = if cell.mine { "*" } else { cell.count };
        rows[cell.y] += if cell.open { inside } else if cell.flag { "F" } else { "#" };
    }
    rows
}

fn observe() {
    #{ rows: rows(), mines: mines().map(|cell| [cell.x, cell.y]) }
}

fn random_board(kind) {
    let columns = random(4, 9);
    let rows = random(4, 9);
    let layer = if kind in kinds("layer") { kind } else { LAYER };
    [
        ["given", layer, columns, rows, random(1, columns * rows / 4)],
        ["play", `open ${random(0, columns - 1)} ${random(0, rows - 1)}`],
    ]
}

fn test_a_zero_opens_its_neighbours_even_across_a_corner() {
    given(["...*", "....", "....", "*..."]);
    play("open 0 0");
    expect([rows(), outcome()], [["001#", "0011", "1100", "#100"], "won"]);
}

fn test_a_mine_loses() {
    given(["*..", "..."]);
    play("open 1 1; open 0 0");
    expect([rows(), score(), outcome()], [["*##", "#1#"], 1, "lost"]);
}

fn test_a_chord_needs_its_flags() {
    given(["*..", "...", "..."]);
    expect_refused("chord 1 1");
    play("open 1 1");
    expect_refused("chord 1 1");
    play("flag 0 0; chord 1 1");
    expect([rows(), outcome()], [["F10", "110", "000"], "won"]);
}

fn test_a_chord_with_a_wrong_flag_loses() {
    given(["*.", ".."]);
    play("open 1 1; flag 1 0; chord 1 1");
    expect(outcome(), "lost");
}

fn test_the_first_cell_is_safe_on_the_fullest_board() {
    given("anywhere", 3, 3, 8);
    play("open 1 1");
    expect([rows(), outcome()], [["###", "#8#", "###"], "won"]);
}
