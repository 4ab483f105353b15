//! A blue gem.
const ROLE = "gem";
const COLOR = "blue";
const GLYPH = "●";
const SPRITE = [".+##.", "+####", ".###."];

fn test_three_together_clear() {
    given(["sst", "sts"]);
    play("tap 0 0");
    expect(rows(), ["..t", ".ts"]);
}
