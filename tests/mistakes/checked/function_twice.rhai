fn launch(target) {
    target.energy -= 1;
}

fn launch(target) {
    target.energy -= 1;
}
