//! Sings its target's note: every pig with the same energy loses 2.
const COLOR = "purple";
const DAMAGE = 2;

fn launch(target) {
    let note = target.energy;
    for pig in pigs() {
        if pig.energy == note {
            pig.energy -= DAMAGE;
        }
    }
}

fn test_only_pigs_in_tune_are_hit() {
    given([3, 5, 0, 3, 1]);
    play("lyrebird 0");
    expect(energies(), [1, 5, 0, 1, 1]);
}
