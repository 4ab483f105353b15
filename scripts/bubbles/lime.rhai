//! A green bubble.
const ROLE = "bubble";
const COLOR = "green";
const GLYPH = "▲";
const SPRITE = ["..+..", ".+##.", "+####", ".---."];

fn test_three_together_pop() {
    given(["bggbg"]);
    shoot("lime", 92);
    expect(rows(), ["b..bg"]);
}
