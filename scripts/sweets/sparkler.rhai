//! Clears every sweet of its colour.
const MATCH = "five";
const GLYPH = "*";
const SPRITE = ["w.w.w", ".w.w.", "w.w.w"];

fn on_crush(sweet) {
    for other in sweets() {
        if other.color == sweet.color {
            other.crush();
        }
    }
}

fn test_five_leave_it_and_nothing_else() {
    given(["..r..", "rrgrr"]);
    play("swap 2 0 2 1");
    expect([rows(), sweet_at(2, 1).special], [["..g..", "..R.."], "sparkler"]);
}

fn test_it_clears_its_colour() {
    given(["rrgrb", "byrgr"]);
    give_special("sparkler", 0, 0);
    play("swap 2 0 3 0");
    expect(rows(), ["...g.", "by.gb"]);
}
