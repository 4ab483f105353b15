//! What a balloon and a spike leave behind, for one frame.
const GLYPH = "*";
const COLOR = "orange";
const SPRITE = [
    "...",
    "#.#",
    ".y.",
    "#.#",
];

fn on_add() {
    show_burst(this.x, this.y, COLOR);
    sound("pop");
}

fn test_it_lasts_one_frame() {
    given([[4, 6]], [[4, 5]]);
    play("wait 2");
    expect(pops(), []);
}
