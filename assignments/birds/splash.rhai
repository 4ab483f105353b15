//! Takes DAMAGE from the pig you aim at, and from the pigs left, right, above and below it.
//!
//! It does so even if the target goes. It reaches only the next slot, and not the corners.
const COLOR = "yellow";
const DAMAGE = 1;

fn launch(target) {
    for pig in pigs() {
        if abs(pig.x - target.x) + abs(pig.y - target.y) <= 1 {
            pig.hit(DAMAGE);
        }
    }
}

fn test_a_cross() {
    given([[4, 4, 4], [4, 4, 4], [4, 4, 4]]);
    play("splash 1 1");
    expect(energies(), [[4, 3, 4], [3, 3, 3], [4, 3, 4]]);
}

fn test_hidden_a_corner() {
    given([[1, 5, 5], [5, 5, 5]]);
    play("splash 0 0");
    expect(energies(), [[0, 4, 5], [4, 5, 5]]);
}
