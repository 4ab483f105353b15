//! Rises one row a frame.
const GLYPH = "p";
const COLOR = "red";
const COLORS = ["red", "yellow", "green", "pink", "cyan"];
const SPRITE = [
    ".+#.",
    "+###",
    ".##.",
    ".s..",
];

fn look() {
    #{ color: COLORS[this.id % COLORS.len()] }
}

fn test_two_balloons_in_turn_differ_in_color() {
    given([[1, 5], [2, 5]], []);
    let looks = all("balloon").map(|balloon| trigger(balloon, "look", []));
    expect(looks[0] == looks[1], false);
}
