//! Falls one row a frame.
const GLYPH = "|";
const COLOR = "white";
const SPRITE = [
    "sss",
    ".#.",
    ".#.",
    ".#.",
];

fn test_it_is_gone_on_reaching_the_floor() {
    given([], [[4, 1]]);
    play("wait 7");
    expect(spikes(), [[4, 8]]);
    play("wait");
    expect(spikes(), []);
}
