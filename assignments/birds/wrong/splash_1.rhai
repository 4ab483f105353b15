//! Faulty on purpose: it reaches along the whole row.
const DAMAGE = 1;

fn launch(target) {
    for pig in pigs() {
        if pig.y == target.y || (pig.x == target.x && abs(pig.y - target.y) == 1) {
            pig.hit(DAMAGE);
        }
    }
}
