//! A blue bubble.
const ROLE = "bubble";
const COLOR = "blue";
const GLYPH = "■";
const SPRITE = [".+##.", "+---#", "#####", ".---."];

fn test_three_together_pop() {
    given(["pbbpb"]);
    shoot("berry", 92);
    expect(rows(), ["p..pb"]);
}
