//! Hits the pig you aim at and the pigs next to it.
//!
//! The target loses DAMAGE, and so does a pig in the slot on either side.
//! The splash does not cross a gap. The board is a single row.
const COLOR = "yellow";
const DAMAGE = 1;
const SPRITE = [
    "..-....",
    "..##...",
    ".#wk#..",
    ".####oo",
    "#####o.",
    "#++++#.",
];

fn launch(target) {
    target.energy -= DAMAGE;
    pig_at(target.x - 1).hit(DAMAGE);
    pig_at(target.x + 1).hit(DAMAGE);
}

fn test_it_hits_three_pigs() {
    given([3, 3, 3]);
    play("splash 1");
    expect(energies(), [2, 2, 2]);
}

fn test_a_gap_shields_the_next_pig() {
    given([2, 2, 0, 2]);
    play("splash 1");
    expect(energies(), [1, 1, 0, 2]);
}

fn test_hidden_the_first_slot() {
    given([4, 3, 2]);
    play("splash 0");
    expect(energies(), [3, 2, 2]);
}

fn test_hidden_the_last_slot() {
    given([2, 3, 4]);
    play("splash 2");
    expect(energies(), [2, 2, 3]);
}

fn test_hidden_a_target_that_goes() {
    given([5, 1, 5]);
    play("splash 1");
    expect(energies(), [4, 0, 4]);
}
