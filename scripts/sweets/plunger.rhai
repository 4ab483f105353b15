//! Clears its whole column.
const MATCH = "four down";
const GLYPH = "↕";
const SPRITE = ["w.w.w", "w.w.w", "w.w.w"];

fn on_crush(sweet) {
    for y in 0..height() {
        sweet_at(sweet.x, y).crush();
    }
}

fn test_four_down_leave_it() {
    given(["r.", "r.", "gr", "rb"]);
    play("swap 0 2 1 2");
    expect([rows(), sweet_at(0, 3).special], [["..", "..", ".g", "Rb"], "plunger"]);
}

fn test_it_clears_its_column_and_sets_off_another_special() {
    given(["rrgr", "oybg", "bpoy"]);
    give_special("plunger", 0, 0);
    give_special("sweeper", 0, 2);
    play("swap 2 0 3 0");
    expect(rows(), ["....", "...g", ".ybg"]);
}
