//! A special bubble that pops the whole row above it.
const COLOR = "cyan";
const GLYPH = "=";
const SPRITE = [".###.", "-----", "wwwww", ".###."];

fn on_land() {
    for x in 0..width() {
        bubble_at(x, this.y - 1).burst();
    }
    this.burst();
}

fn test_it_pops_the_row_above() {
    given(["rygbp", "pbgyr"]);
    shoot("template_name", 90);
    expect(rows(), ["rygbp"]);
}
