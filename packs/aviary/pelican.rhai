//! Scoops up its target. The next pelican drops that weight on a pig and its neighbours.
const COLOR = "pink";

/// The energy of the pig in its beak.
let load = 0;

fn launch(target) {
    if this.load == 0 {
        this.load = target.energy;
        target.energy = 0;
        return;
    }
    for pig in target.neighbors() + [target] {
        pig.energy -= this.load;
    }
    this.load = 0;
}

fn test_it_drops_what_it_scooped() {
    given([2, 5, 5, 5, 5]);
    play("pelican 0");
    expect(energies(), [0, 5, 5, 5, 5]);
    play("pelican 3");
    expect(energies(), [0, 5, 3, 3, 3]);
}
