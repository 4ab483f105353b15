//! It turns green on a goal, and red where it is stuck.
const GLYPH = "$";
const COLOR = "#c98f4a";
const SPRITE = ["+++#", "+--#", "+--#", "####"];
/// One crate is as good as another, which spares `solve` much work.
const INTERCHANGEABLE = true;

fn look() {
    if this.is_on_goal() {
        #{ glyph: "*", color: "green", art: "main" }
    } else if this.is_stuck() {
        #{ color: "red" }
    }
}

fn test_it_is_stuck_along_a_wall_with_no_goal() {
    given(["#####", "# $ #", "#@$.#", "#  .#", "#####"]);
    expect(all("crate").map(|crate| crate.is_stuck()), [true, false]);
    expect(legal_commands(), []);
}
