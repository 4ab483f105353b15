//! Walk to the coins.

const WIDTH = 12;
const HEIGHT = 7;
const GOAL = 5;
const STEPS = #{ left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };

fn on_start() {
    add("walker", #{ x: 0, y: 0 });
    add("coin", #{ x: 1, y: 0 });
}

fn commands() {
    STEPS.keys().map(|name| #{ name: name, keys: [name], help: `Walk ${name}` })
}

fn on_command(name, args) {
    let walker = all("walker")[0];
    walker.x += STEPS[name][0];
    walker.y += STEPS[name][1];
    if !on_board(walker.x, walker.y) {
        refuse("the edge is in the way");
    }
    let coin = at(walker.x, walker.y, "coin");
    if coin != () {
        add_score(1);
        let cell = pick(empty_cells());
        coin.x = cell[0];
        coin.y = cell[1];
    }
    if score() >= GOAL {
        win();
    }
}

fn test_a_coin_scores() {
    play("right");
    expect(score(), 1);
}
