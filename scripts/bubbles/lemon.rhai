//! A yellow bubble.
const ROLE = "bubble";
const COLOR = "yellow";
const GLYPH = "◆";
const SPRITE = ["..+##", ".+##-", "###-.", "---.."];

fn test_three_together_pop() {
    given(["gyygy"]);
    shoot("lemon", 92);
    expect(rows(), ["g..gy"]);
}
