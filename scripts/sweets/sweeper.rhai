//! Clears its whole row.
const MATCH = "four across";
const GLYPH = "↔";
const SPRITE = [".....", "wwwww", "....."];

fn on_crush(sweet) {
    for x in 0..width() {
        sweet_at(x, sweet.y).crush();
    }
}

fn test_four_across_leave_it_where_the_swap_was() {
    given(["..r.", "rrgr"]);
    play("swap 2 0 2 1");
    expect([rows(), sweet_at(2, 1).special], [["..g.", "..R."], "sweeper"]);
}

fn test_it_clears_its_row() {
    given(["rrgrby", "oybgpo"]);
    give_special("sweeper", 0, 0);
    play("swap 2 0 3 0");
    expect(rows(), ["......", "oybgpo"]);
}
