//! A purple bubble.
const ROLE = "bubble";
const COLOR = "purple";
const GLYPH = "♥";
const SPRITE = ["+#.##", "+####", "-###-", "..-.."];

fn test_three_together_pop() {
    given(["rpprp"]);
    shoot("plum", 92);
    expect(rows(), ["r..rp"]);
}
