const DAMAGE = 2;

fn launch(target) {
    target.energy -= DAMGE;
}
