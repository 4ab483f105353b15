//! Takes half of the target's energy, rounded up.
import "lib/halves" as halves;

fn launch(target) {
    target.hit(halves::larger_half(target.energy));
}

fn test_an_odd_energy() {
    given([5]);
    play("nudge 0");
    expect(energies(), [2]);
}

fn test_hidden_a_grid() {
    given([[1], [2]]);
    play("nudge 0 1");
    expect(energies(), [[1], [1]]);
}
