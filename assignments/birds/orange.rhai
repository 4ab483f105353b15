//! Sets the energy of the weakest pig to 0. It is not aimed.
//!
//! Of equals, it takes the first in reading order.
import "lib/numbers" as numbers;
const COLOR = "orange";

fn launch() {
    let weakest = pigs()[numbers::index_of_largest(pigs().map(|pig| -pig.energy))];
    weakest.energy = 0;
}

fn test_the_weakest_goes() {
    given([5, 0, 3, 3]);
    play("orange");
    expect(energies(), [5, 0, 0, 3]);
}

fn test_hidden_a_tie_on_a_grid() {
    given([[4, 1], [1, 4]]);
    play("orange");
    expect(energies(), [[4, 0], [1, 4]]);
}
