//! A yellow gem.
const ROLE = "gem";
const COLOR = "yellow";
const GLYPH = "▲";
const SPRITE = ["..+..", ".+##.", "#####"];

fn test_three_together_clear() {
    given(["tta", "tat"]);
    play("tap 0 0");
    expect(rows(), ["..a", ".at"]);
}
