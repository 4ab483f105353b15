//! Pulls the other pigs up against its target, unharmed.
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
    pull(target, 1, 0);
    pull(target, -1, 0);
    pull(target, 0, 1);
    pull(target, 0, -1);
}

// Walks away from the target, and moves each pig that it meets to the nearest free slot.
fn pull(target, dx, dy) {
    let free = 1;
    let x = target.x + dx;
    let y = target.y + dy;
    while on_board(x, y) {
        let pig = pig_at(x, y);
        if pig != () {
            pig.x = target.x + dx * free;
            pig.y = target.y + dy * free;
            free += 1;
        }
        x += dx;
        y += dy;
    }
}

fn test_pigs_slide_in_from_both_sides() {
    given([1, 0, 2, 0, 0, 5]);
    play("magnetic 2");
    expect(energies(), [0, 1, 2, 5, 0, 0]);
}

fn test_on_a_grid_it_pulls_the_row_and_the_column() {
    given([[1, 0, 2], [0, 0, 0], [3, 0, 5]]);
    play("magnetic 0 0");
    expect(energies(), [[1, 2, 0], [3, 0, 0], [0, 0, 5]]);
}
