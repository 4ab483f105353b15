//! Stays where it is. Gems fall past it.
const GLYPH = "#";
const COLOR = "#4b5363";
const SPRITE = ["#-#-#", "-#-#-", "#-#-#"];

fn test_gems_fall_past_it() {
    given(["e..", "x..", "rrr"]);
    expect_refused("tap 0 1");
    play("tap 0 2");
    expect(rows(), ["...", "x..", "e.."]);
}

fn test_it_cannot_be_shattered() {
    given(["rx"]);
    at(1, 0).shatter();
    expect([rows(), score()], [["rx"], 0]);
}
