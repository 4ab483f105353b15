//! Faulty on purpose: it hits nothing else once its target has gone.
const COLOR = "yellow";
const DAMAGE = 1;

fn launch(target) {
    target.energy -= DAMAGE;
    if target.energy <= 0 {
        return;
    }
    pig_at(target.x - 1).hit(DAMAGE);
    pig_at(target.x + 1).hit(DAMAGE);
}
