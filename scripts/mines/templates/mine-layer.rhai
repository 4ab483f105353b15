//! Lays mines only on every other cell, like the dark squares of a chessboard.

// `cells` are the places where a mine may go.
fn lay_mines(cells, amount) {
    let dark = cells.filter(|cell| (cell.x + cell.y) % 2 == 0);
    for cell in shuffled(dark).extract(0, amount) {
        cell.mine = true;
    }
}

fn test_no_two_mines_share_a_side() {
    given("template_name", 6, 6, 10);
    play("open 0 0");
    expect(mines().len(), 10);
    for cell in mines() {
        expect(cell.neighbors().some(|other| other.mine), false);
    }
}
