//! Takes DAMAGE from its target, then sets the energy of one pig beside it to 0.
//!
//! That is the pig in the next slot to the right. If there is none, try left, then down, then up.
const COLOR = "white";
const DAMAGE = 1;

fn launch(target) {
    target.hit(DAMAGE);
    let next = target.neighbors().get(0);
    if next != () {
        next.energy = 0;
    }
}

fn test_right_comes_first() {
    given([4, 4, 4]);
    play("bouncing 1");
    expect(energies(), [4, 3, 0]);
}

fn test_down_comes_before_up() {
    given([[2], [4], [2]]);
    play("bouncing 0 1");
    expect(energies(), [[2], [3], [0]]);
}

fn test_hidden_left_comes_before_down() {
    given([[5, 3, 0], [1, 1, 1]]);
    play("bouncing 1 0");
    expect(energies(), [[0, 2, 0], [1, 1, 1]]);
}
