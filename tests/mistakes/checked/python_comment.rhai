fn launch(target) {
    # hit it hard
    target.energy -= 1;
}
