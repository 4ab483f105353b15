//! Takes DAMAGE from every pig. It is not aimed.
const COLOR = "blue";
const DAMAGE = 1;

fn launch() {
    for pig in pigs() {
        pig.hit(DAMAGE);
    }
}

fn test_a_whole_row() {
    given([4, 0, 1, 2]);
    play("blue");
    expect(energies(), [3, 0, 0, 1]);
}

fn test_hidden_a_grid() {
    given([[2, 5], [3, 0]]);
    play("blue");
    expect(energies(), [[1, 4], [2, 0]]);
}
