//! A red gem.
const ROLE = "gem";
const COLOR = "red";
const GLYPH = "♥";
const SPRITE = ["+#.##", "#####", ".###."];

fn test_three_together_clear() {
    given(["rre", "rer"]);
    play("tap 0 0");
    expect(rows(), ["..e", ".er"]);
}
