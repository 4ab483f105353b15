//! Removes the strongest pig.
const COLOR = "purple";
const SPRITE = [
    ".-.-...",
    ".####..",
    "##kkk#.",
    "###wkyy",
    "#####y.",
    ".-##-..",
];

fn launch() {
    let strongest = pigs()[0];
    for pig in pigs() {
        if pig.energy > strongest.energy {
            strongest = pig;
        }
    }
    strongest.energy = 0;
}

fn test_the_leftmost_of_equals_goes() {
    given([1, 5, 2, 5]);
    play("purple");
    expect(energies(), [1, 0, 2, 5]);
}

fn test_on_a_grid_ties_go_to_reading_order() {
    given([[1, 5], [5, 1]]);
    play("purple");
    expect(energies(), [[1, 0], [5, 1]]);
}
