//! A red bubble.
const ROLE = "bubble";
const COLOR = "red";
const GLYPH = "●";
const SPRITE = [".+##.", "+####", "#####", ".---."];

fn test_three_together_pop() {
    given(["yrryr"]);
    shoot("cherry", 92);
    expect(rows(), ["y..yr"]);
}
