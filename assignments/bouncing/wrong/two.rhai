//! Faulty on purpose: it jumps over a gap.
const COLOR = "white";
const DAMAGE = 1;

fn launch(target) {
    target.energy -= DAMAGE;
    let next = pig_at(target.x + 1) ?? pig_at(target.x + 2);
    if next == () {
        next = pig_at(target.x - 1);
    }
    if next != () {
        next.energy = 0;
    }
}
