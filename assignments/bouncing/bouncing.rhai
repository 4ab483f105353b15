//! Hits its target, then removes the pig to the right (or else left).
//!
//! The target loses DAMAGE. Then the pig in the next slot to the right loses all its energy.
//! If there is none, the pig in the next slot to the left does. The board is a single row.
//! Set that pig's `energy` to 0, and do not `remove()` it: a shielded pig blocks the first hit.
const COLOR = "white";
const DAMAGE = 1;
const SPRITE = [
    "..##...",
    ".####..",
    ".##k#o.",
    "#####oo",
    "##p###.",
    ".####..",
];

fn launch(target) {
    target.energy -= DAMAGE;
    let next = pig_at(target.x + 1);
    if next == () {
        next = pig_at(target.x - 1);
    }
    if next != () {
        next.energy = 0;
    }
}

fn test_it_bounces_right() {
    given([3, 2, 5]);
    play("bouncing 1");
    expect(energies(), [3, 1, 0]);
}

fn test_it_bounces_left_at_the_end() {
    given([3, 2]);
    play("bouncing 1");
    expect(energies(), [0, 1]);
}

fn test_a_shield_blocks_the_bounce() {
    given([3, "shielded"]);
    play("bouncing 0");
    expect(energies(), [2, 2]);
}

fn test_hidden_a_gap_on_the_right() {
    given([3, 2, 0, 5]);
    play("bouncing 1");
    expect(energies(), [0, 1, 0, 5]);
}

fn test_hidden_a_lone_pig() {
    given([3, 0, 2]);
    play("bouncing 2");
    expect(energies(), [3, 0, 1]);
}

fn test_hidden_a_target_that_goes() {
    given([4, 1, 4]);
    play("bouncing 1");
    expect(energies(), [4, 0, 0]);
}
