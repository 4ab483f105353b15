fn launch(target) {
    for pig in pgis() { }
}
