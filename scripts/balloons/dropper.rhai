//! What the player steers in the arcade.
const GLYPH = "V";
const COLOR = "yellow";
const SPRITE = [
    ".c.",
    "###",
    "###",
    ".w.",
];

fn test_it_stays_on_the_top_row() {
    let dropper = add("dropper", #{ x: 4, y: 0 });
    play("wait 3");
    expect([dropper.x, dropper.y], [4, 0]);
}
