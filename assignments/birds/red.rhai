//! Takes DAMAGE from the pig you aim at.
const COLOR = "red";
const DAMAGE = 1;

fn launch(target) {
    target.hit(DAMAGE);
}

fn test_only_the_target_is_hit() {
    given([3, 3]);
    play("red 1");
    expect(energies(), [3, 2]);
}

fn test_hidden_a_grid() {
    given([[1, 4], [4, 1]]);
    play("red 0 1");
    expect(energies(), [[1, 4], [3, 1]]);
}
