//! Robs its target of everything, and gives 1 to each of its neighbours.
const COLOR = "orange";
const GIFT = 1;

fn launch(target) {
    for pig in target.neighbors() {
        pig.energy += GIFT;
    }
    target.energy = 0;
}

fn test_the_neighbours_gain() {
    given([1, 5, 2, 2]);
    play("robin 1");
    expect(energies(), [2, 0, 3, 2]);
}
