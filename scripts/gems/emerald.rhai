//! A green gem.
const ROLE = "gem";
const COLOR = "green";
const GLYPH = "■";
const SPRITE = ["++###", "#...#", "#####"];

fn test_three_together_clear() {
    given(["ees", "ese"]);
    play("tap 0 0");
    expect(rows(), ["..s", ".se"]);
}
