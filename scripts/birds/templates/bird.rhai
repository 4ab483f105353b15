//! Hits the pig you aim at, twice as hard as red.
const COLOR = "pink";
const DAMAGE = 2;

fn launch(target) {
    target.energy -= DAMAGE;
}

fn test_it_hits_only_its_target() {
    given([3, 3, 3]);
    play("template_name 1");
    expect(energies(), [3, 1, 3]);
}
