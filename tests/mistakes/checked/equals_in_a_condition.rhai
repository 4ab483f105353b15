fn launch(target) {
    if target.energy = 1 { }
}
