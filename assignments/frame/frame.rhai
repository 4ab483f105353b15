//! One frame: balloons rise, spikes fall, and those that meet pop.
//!
//! 1. Last frame's pops go, and every balloon rises a row.
//! 2. A balloon and a spike in one cell both go, and leave a pop there, worth POINTS.
//!    One spike pops one balloon, and a cell can hold several of each.
//! 3. Every spike falls a row.
//! 4. Step 2 again.
//! 5. Balloons on row 0 or above go, and so do spikes on the last row or below.
const POINTS = 1;

fn on_frame() {
    for pop in all("pop") {
        pop.remove();
    }
    for balloon in all("balloon") {
        balloon.y -= 1;
    }
    pop_pairs();
    for spike in all("spike") {
        spike.y += 1;
    }
    pop_pairs();
    for balloon in all("balloon") {
        if balloon.y <= 0 {
            balloon.remove();
        }
    }
    for spike in all("spike") {
        if spike.y >= height() - 1 {
            spike.remove();
        }
    }
}

// One spike pops one balloon.
fn pop_pairs() {
    for spike in all("spike") {
        let balloon = at(spike.x, spike.y, "balloon");
        if balloon != () {
            balloon.remove();
            spike.remove();
            add("pop", #{ x: spike.x, y: spike.y });
            add_score(POINTS);
        }
    }
}

fn test_balloons_rise_and_spikes_fall() {
    given([[3, 4]], [[5, 5]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[[3, 3]], [[5, 6]], [], 0]);
}

fn test_a_balloon_rises_into_a_spike() {
    given([[4, 6]], [[4, 5]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[], [], [[4, 5]], 1]);
}

fn test_the_top_and_bottom_rows_clear() {
    given([[1, 1], [2, 2]], [[4, 8], [3, 7]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[[2, 1]], [[3, 8]], [], 0]);
}

fn test_hidden_a_spike_falls_onto_a_balloon() {
    given([[3, 5]], [[3, 3]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[], [], [[3, 4]], 1]);
}

fn test_hidden_a_shared_cell() {
    given([[3, 5], [3, 5]], [[3, 4]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[[3, 4]], [], [[3, 4]], 1]);
}

fn test_hidden_a_pop_on_the_top_row() {
    given([[6, 1]], [[6, 0]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[], [], [[6, 0]], 1]);
}

fn test_hidden_a_pop_lasts_one_frame() {
    given([[4, 6]], [[4, 5]]);
    play("wait 2");
    expect([pops(), score()], [[], 1]);
}
