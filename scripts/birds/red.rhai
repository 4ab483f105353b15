//! Hits the pig you aim at.
const COLOR = "red";
const DAMAGE = 1;
const SPRITE = [
    "..##...",
    ".####..",
    "###wk#.",
    "#####yy",
    "#++++y.",
    ".++++..",
];

fn launch(target) {
    target.energy -= DAMAGE;
}

fn test_only_the_target_is_hit() {
    given([1, 1, 2, 3, 1]);
    play("red 2");
    expect(energies(), [1, 1, 1, 3, 1]);
}
