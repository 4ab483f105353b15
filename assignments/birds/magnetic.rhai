//! Pulls the pigs in its target's row and column up against the target, unharmed.
//!
//! They keep their order and their kinds. Set a pig's `x` or `y` to move it.
const COLOR = "cyan";

fn launch(target) {
    for way in [[1, 0], [-1, 0], [0, 1], [0, -1]] {
        close_up(target.x, target.y, way[0], way[1]);
    }
}

fn close_up(x, y, dx, dy) {
    let free = [x, y];
    while on_board(x, y) {
        let pig = pig_at(x, y);
        if pig != () {
            pig.x = free[0];
            pig.y = free[1];
            free = [free[0] + dx, free[1] + dy];
        }
        x += dx;
        y += dy;
    }
}

fn test_a_row_closes_up() {
    given([3, 0, 4, 0, 1, 0, 2]);
    play("magnetic 2");
    expect(energies(), [0, 3, 4, 1, 2, 0, 0]);
}

fn test_a_column_closes_up_and_other_pigs_stay() {
    given([[1, 5], [0, 0], [2, 0], [0, 0], [3, 5]]);
    play("magnetic 0 2");
    expect(energies(), [[0, 5], [1, 0], [2, 0], [3, 0], [0, 5]]);
}

fn test_hidden_a_king_stays_a_king() {
    given([1, 0, 0, "king"]);
    play("magnetic 0");
    expect(pig_at(1)?.kind, "king");
}
