//! A purple gem.
const ROLE = "gem";
const COLOR = "purple";
const GLYPH = "◆";
const SPRITE = ["..+..", "+####", "..#.."];

fn test_three_together_clear() {
    given(["aar", "ara"]);
    play("tap 0 0");
    expect(rows(), ["..r", ".ra"]);
}
