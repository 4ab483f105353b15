//! Adds a few balloons at the bottom and a few spikes at the top.
const EVERY = 1;
const MOST_BALLOONS = 3;
const MOST_SPIKES = 3;

fn on_spawn() {
    scatter("balloon", random(0, MOST_BALLOONS), height() - 2);
    scatter("spike", random(0, MOST_SPIKES), 1);
}

// Each goes in a column of its own.
fn scatter(kind, amount, row) {
    let columns = [];
    for x in 1..width() - 1 {
        columns.push(x);
    }
    for x in shuffled(columns).extract(0, amount) {
        add(kind, #{ x: x, y: row });
    }
}

fn test_balloons_start_at_the_bottom_in_their_own_columns() {
    scatter("balloon", 18, 8);
    expect(balloons().len(), 18);
    for (place, index) in balloons() {
        expect(place, [index + 1, 8]);
    }
}
