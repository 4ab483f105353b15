fn launch(target) {
    if target not in pigs() { }
}
