fn launch(target) {
    if target.x == 0 { } else:
        target.energy -= 1;
}
