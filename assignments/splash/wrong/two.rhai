//! Faulty on purpose: it wraps from the last slot to the first.
const COLOR = "yellow";
const DAMAGE = 1;

fn launch(target) {
    target.energy -= DAMAGE;
    pig_at(target.x - 1).hit(DAMAGE);
    pig_at((target.x + 1) % width()).hit(DAMAGE);
}
