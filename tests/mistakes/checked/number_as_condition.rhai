fn launch(target) {
    if target.energy { }
}
