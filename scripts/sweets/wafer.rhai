//! Stays where it is. Sweets fall past it.
const GLYPH = "#";
const COLOR = "#5a4632";
const SPRITE = ["#-#-#", "-#-#-", "#-#-#"];

fn test_sweets_fall_past_it() {
    given(["b...", "x...", "rrgr"]);
    expect_refused("swap 0 0 0 1");
    play("swap 2 2 3 2");
    expect(rows(), ["....", "x...", "b..g"]);
}

fn test_a_wrapped_sweet_beside_it_leaves_it_whole() {
    given(["rrgr", "xbyb"]);
    give_special("wrapped", 1, 0);
    play("swap 2 0 3 0");
    expect([rows(), score()], [["...g", "x..b"], 50]);
}
