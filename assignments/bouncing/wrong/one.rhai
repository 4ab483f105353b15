//! Faulty on purpose: it bounces left only at the end of the row.
const COLOR = "white";
const DAMAGE = 1;

fn launch(target) {
    target.energy -= DAMAGE;
    let next = pig_at(target.x + 1);
    if target.x == width() - 1 {
        next = pig_at(target.x - 1);
    }
    if next != () {
        next.energy = 0;
    }
}
