//! One frame: balloons rise, spikes fall, and those that meet pop.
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
    given([[0, 5]], [[0, 0]]);
    play("wait");
    expect([balloons(), spikes(), pops()], [[[0, 4]], [[0, 1]], []]);
}

fn test_several_move_at_once() {
    given([[3, 4], [0, 9]], [[0, 0], [5, 5]]);
    play("wait");
    expect([balloons(), spikes(), pops()], [[[0, 8], [3, 3]], [[0, 1], [5, 6]], []]);
}

fn test_a_balloon_rises_into_a_spike() {
    given([[4, 6]], [[4, 5]]);
    play("wait");
    expect([balloons(), spikes(), pops(), score()], [[], [], [[4, 5]], 1]);
}

fn test_the_top_and_bottom_rows_clear() {
    given([[1, 1], [2, 2]], [[4, 8], [3, 7]]);
    play("wait");
    expect([balloons(), spikes(), pops()], [[[2, 1]], [[3, 8]], []]);
}

fn test_a_spike_falls_onto_a_balloon() {
    given([[3, 5]], [[3, 3]]);
    play("wait");
    expect([balloons(), spikes(), pops()], [[], [], [[3, 4]]]);
}

fn test_one_spike_pops_one_balloon() {
    given([[3, 5], [3, 5]], [[3, 4]]);
    play("wait");
    expect([balloons(), pops()], [[[3, 4]], [[3, 4]]]);
}
