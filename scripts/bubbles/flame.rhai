//! A fire bubble, which burns its neighbours.
const COLOR = "orange";
const GLYPH = "*";
const SPRITE = ["r.o.r", ".oyo.", "oywyo", ".---."];

fn on_land() {
    for bubble in this.neighbors() {
        bubble.burst();
    }
    this.burst();
}

fn test_it_burns_what_it_touches() {
    given(["rygbp"]);
    shoot("flame", 92);
    expect(rows(), ["r..bp"]);
}

fn test_three_popping_shots_in_a_row_earn_it() {
    // A miss, then two pops, is not enough.
    for kind in ["cherry", "lime", "cherry", "cherry"] {
        given(["grrbb"]);
        shoot(kind, 92);
        expect(launcher().queue.len(), 2);
    }
    given(["grrbb"]);
    shoot("cherry", 92);
    expect(launcher().queue[0], "flame");
}
