//! Faulty on purpose: pops never go.
const POINTS = 1;

fn on_frame() {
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
