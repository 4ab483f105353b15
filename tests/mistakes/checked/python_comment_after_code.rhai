fn launch(target) {
    target.energy -= 1; # it's a hit
}
