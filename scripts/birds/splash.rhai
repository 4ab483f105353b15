//! Hits the pig you aim at and the pigs next to it.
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
    for pig in target.neighbors() {
        pig.energy -= DAMAGE;
    }
}

fn test_a_gap_shields_the_next_pig() {
    given([2, 2, 0, 2]);
    play("splash 1");
    expect(energies(), [1, 1, 0, 2]);
}

fn test_on_a_grid_the_corners_are_safe() {
    given([[2, 2, 2], [2, 2, 2], [2, 2, 2]]);
    play("splash 1 1");
    expect(energies(), [[2, 1, 2], [1, 1, 1], [2, 1, 2]]);
}
