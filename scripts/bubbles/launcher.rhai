//! Holds the bubbles that wait to be fired.
const GLYPH = "^";

/// Degrees: 90 is straight up, and more is to the left.
let angle = 90;
/// The kinds of bubble to come. The first is loaded.
let queue = [];

fn look() {
    if !this.queue.is_empty() {
        look_of(this.queue[0]) + #{ art: [this.queue[0], "launcher"] }
    }
}

fn test_swap_takes_the_next_bubble() {
    let launcher = launcher();
    launcher.queue = ["lime", "plum"];
    play("swap");
    expect(launcher.queue, ["plum", "lime"]);
}

fn test_it_turns_only_so_far() {
    play("left; left; right");
    expect(launcher().angle, 93);
    play("aim 99 99");
    expect(launcher().angle, 12);
    expect_refused("right");
}

fn test_it_aims_along_a_slant_of_the_grid() {
    given(["rrrrr"]);
    play("aim 2 3");
    expect(launcher().angle, 60);
}

fn test_only_firing_takes_a_tick() {
    play("left; right; aim 2 3; swap");
    expect(now(), 0);
    play("fire");
    expect(now(), 1);
}
