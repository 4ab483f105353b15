fn launch(target) {
    if target.energy > 1:
        target.energy -= 1;
}
