//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up the board from two arrays of `[x, y]`.
fn given(balloons, spikes) {
    clear_board();
    for place in balloons {
        add("balloon", #{ x: place[0], y: place[1] });
    }
    for place in spikes {
        add("spike", #{ x: place[0], y: place[1] });
    }
}

/// Where the balloons are, as a sorted array of `[x, y]`.
fn balloons() {
    places("balloon")
}

/// Where the spikes are, as a sorted array of `[x, y]`.
fn spikes() {
    places("spike")
}

/// Where the pops are, as a sorted array of `[x, y]`.
fn pops() {
    places("pop")
}

private fn places(kind) {
    let found = all(kind).map(|thing| [thing.x, thing.y]);
    found.sort(|a, b| if a[0] != b[0] { a[0] - b[0] } else { a[1] - b[1] });
    found
}

fn observe() {
    #{ balloons: balloons(), spikes: spikes(), pops: pops(), score: score() }
}

// Crowded into a few columns, so that things meet.
fn random_board(kind) {
    let columns = [random(0, width() - 1), random(0, width() - 1)];
    let ticks = if kind in kinds("spawn") { random(1, 30) } else { random(1, 3) };
    [["given", random_places(columns), random_places(columns)], ["play", `wait ${ticks}`]]
}

private fn random_places(columns) {
    let found = [];
    for i in 0..random(0, 5) {
        found.push([pick(columns), random(0, height() - 1)]);
    }
    found
}

fn test_places_are_sorted_by_x_then_y() {
    given([[3, 4], [0, 9], [3, 1]], []);
    expect(balloons(), [[0, 9], [3, 1], [3, 4]]);
}
