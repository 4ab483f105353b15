//! Clears both diagonals through it.

/// What earns it: "four across", "four down", "corner" or "five".
const MATCH = "four across";
const GLYPH = "/";
/// Painted on the sweet. `w` is white, and a dot lets the sweet show.
const SPRITE = [".w.w.", "..w..", ".w.w."];

fn on_crush(sweet) {
    for other in sweets() {
        if abs(other.x - sweet.x) == abs(other.y - sweet.y) {
            other.crush();
        }
    }
}

fn test_it_clears_the_diagonals() {
    given(["rrgr", "bybo", "opyb"]);
    give_special("template_name", 1, 0);
    play("swap 2 0 3 0");
    expect(rows(), ["....", ".y.g", "opyo"]);
}
