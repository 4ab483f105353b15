//! Faulty on purpose: it pulls only one pig from each side.
const COLOR = "cyan";

fn launch(target) {
    pull(target, 1);
    pull(target, -1);
}

// Walks away from the target, and moves each pig that it meets to the nearest free slot.
fn pull(target, step) {
    let free = target.x + step;
    let x = free;
    while x >= 0 && x < width() {
        let pig = pig_at(x);
        if pig != () {
            pig.x = free;
            return;
        }
        x += step;
    }
}
