const DAMAGE = 2;

fn launch(target) {
    DAMAGE += 1;
}
