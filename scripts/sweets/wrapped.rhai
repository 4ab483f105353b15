//! Clears the eight sweets around it.
const MATCH = "corner";
const GLYPH = "+";
const SPRITE = [".w.w.", "w...w", ".w.w."];

fn on_crush(sweet) {
    for other in sweet.around() {
        other.crush();
    }
}

fn test_an_l_leaves_it() {
    given([".r..", ".r..", "rgrr"]);
    play("swap 0 2 1 2");
    expect([rows(), sweet_at(1, 2).special], [["....", "....", "gR.."], "wrapped"]);
}

fn test_a_t_leaves_it() {
    given([".r.", "rgr", "brb", "yry"]);
    play("swap 1 0 1 1");
    expect(sweet_at(1, 3).special, "wrapped");
}

fn test_it_clears_three_by_three() {
    given(["bybo", "rrgr", "opyb"]);
    give_special("wrapped", 1, 1);
    play("swap 2 1 3 1");
    expect(rows(), ["...o", "...g", "...b"]);
}
