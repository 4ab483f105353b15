//! A power gem that clears its row and its column.
const COLOR = "cyan";
const GLYPH = "+";
const SPRITE = ["w.#.w", ".www.", "w.#.w"];

fn on_tap() {
    for gem in gems() {
        if gem.x == this.x || gem.y == this.y {
            gem.shatter();
        }
    }
}

fn test_it_clears_a_cross() {
    given(["res", "tar", "est"]);
    put("diamond", 1, 1);
    play("tap 1 1");
    expect([rows(), score()], [["...", "r.s", "e.t"], 5 * 20]);
}

fn test_it_sets_off_another() {
    given(["res", "tar", "est"]);
    put("diamond", 0, 0);
    put("diamond", 2, 0);
    play("tap 0 0");
    expect(rows(), ["...", ".a.", ".s."]);
}
