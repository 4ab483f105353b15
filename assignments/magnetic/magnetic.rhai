//! Pulls the other pigs up against its target, unharmed.
//!
//! The target stays where it is. Every other pig slides towards it until no gap is left between
//! them, even one from the end of the row. The pigs keep their order and their kinds, so move each
//! by setting its `x`. The board is a single row.
const COLOR = "cyan";
const SPRITE = [
    "ww..ww.",
    "rr..bb.",
    "######.",
    "###wkyy",
    "#####y.",
    ".####..",
];

fn launch(target) {
    pull(target, 1);
    pull(target, -1);
}

// Walks away from the target, and moves each pig that it meets to the nearest free slot.
fn pull(target, step) {
    let free = target.x + step;
    let x = free;
    while on_board(x, 0) {
        let pig = pig_at(x);
        if pig != () {
            pig.x = free;
            free += step;
        }
        x += step;
    }
}

fn test_a_pig_slides_in_from_the_right() {
    given([2, 0, 3]);
    play("magnetic 0");
    expect(energies(), [2, 3, 0]);
}

fn test_pigs_slide_in_from_both_sides() {
    given([0, 1, 0, 2, 0, 5]);
    play("magnetic 3");
    expect(energies(), [0, 0, 1, 2, 5, 0]);
}

fn test_hidden_order_on_the_left() {
    given([1, 0, 2, 0, 3]);
    play("magnetic 4");
    expect(energies(), [0, 0, 1, 2, 3]);
}

fn test_hidden_order_on_the_right() {
    given([1, 0, 0, 2, 3, 0, 4]);
    play("magnetic 0");
    expect(energies(), [1, 2, 3, 4, 0, 0, 0]);
}

fn test_hidden_a_long_way() {
    given([5, 0, 0, 0, 0, 0, 0, 1]);
    play("magnetic 7");
    expect(energies(), [0, 0, 0, 0, 0, 0, 5, 1]);
}
