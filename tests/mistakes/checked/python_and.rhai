fn launch(target) {
    if target.x > 0 and target.energy > 1 { }
}
