//! Removes the weakest pig.
const COLOR = "orange";
const SPRITE = [
    "..-..",
    ".###.",
    "##wky",
    ".++y.",
];

fn launch() {
    let weakest = pigs()[0];
    for pig in pigs() {
        if pig.energy < weakest.energy {
            weakest = pig;
        }
    }
    weakest.energy = 0;
}

fn test_the_leftmost_of_equals_goes() {
    given([0, 2, 1, 1]);
    play("orange");
    expect(energies(), [0, 2, 0, 1]);
}
