//! Hits its target and removes the next pig: right, else left.
const COLOR = "white";
const DAMAGE = 1;
const SPRITE = [
    "..##...",
    ".####..",
    ".##k#o.",
    "#####oo",
    "##p###.",
    ".####..",
];

fn launch(target) {
    target.energy -= DAMAGE;
    // Neighbours come in the order right, left, down, up.
    let beside = target.neighbors();
    if !beside.is_empty() {
        let next = beside[0];
        show_flight("bouncing", [[target.x, target.y], [next.x, next.y]]);
        next.energy = 0;
    }
}

fn test_it_bounces_right() {
    given([3, 2, 5]);
    play("bouncing 1");
    expect(energies(), [3, 1, 0]);
}

fn test_it_bounces_left_of_a_gap() {
    given([3, 2, 0, 5]);
    play("bouncing 1");
    expect(energies(), [0, 1, 0, 5]);
}

fn test_a_lone_pig_is_only_hit() {
    given([3, 0, 2]);
    play("bouncing 2");
    expect(energies(), [3, 0, 1]);
}

fn test_on_a_grid_down_comes_before_up() {
    given([[3], [2], [5]]);
    play("bouncing 0 1");
    expect(energies(), [[3], [1], [0]]);
}
