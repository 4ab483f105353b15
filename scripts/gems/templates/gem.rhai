//! A power gem that clears the eight gems around it.
const COLOR = "orange";
const GLYPH = "@";
const SPRITE = ["#.w.#", "#www#", "#.w.#"];

fn on_tap() {
    for gem in gems() {
        if abs(gem.x - this.x) <= 1 && abs(gem.y - this.y) <= 1 {
            gem.shatter();
        }
    }
}

fn test_it_clears_three_by_three() {
    given(["rest", "tare", "esta"]);
    put("template_name", 1, 1);
    play("tap 1 1");
    expect(rows(), ["...t", "...e", "...a"]);
}
