fn launch(target) {
    while (target.energy = 1) { }
}
