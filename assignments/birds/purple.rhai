//! Sets the energy of the strongest pig to 0. It is not aimed.
//!
//! Of equals, it takes the first in reading order, which is the order of `pigs()`.
import "lib/numbers" as numbers;
const COLOR = "purple";

fn launch() {
    let all_pigs = pigs();
    all_pigs[numbers::index_of_largest(all_pigs.map(|pig| pig.energy))].energy = 0;
}

fn test_the_strongest_goes() {
    given([2, 4, 4, 3]);
    play("purple");
    expect(energies(), [2, 0, 4, 3]);
}

fn test_hidden_a_tie_on_a_grid() {
    given([[1, 1], [2, 3], [3, 2]]);
    play("purple");
    expect(energies(), [[1, 1], [2, 0], [3, 2]]);
}
