let x = 0;

fn launch(target) {
    target.energy -= 1;
}
