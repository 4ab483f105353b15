//! Hits every pig.
const COLOR = "blue";
const DAMAGE = 1;
const SPRITE = [
    "##.....",
    "#wo.##.",
    "....#wo",
    ".......",
    ".##....",
    ".#wo...",
];

fn launch() {
    for pig in pigs() {
        pig.energy -= DAMAGE;
    }
}

fn test_every_pig_is_hit() {
    given([1, 1, 2, 3, 1]);
    play("blue");
    expect(energies(), [0, 0, 1, 2, 0]);
}
