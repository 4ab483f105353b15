fn launch(target) {
    for pig in target.neighbors { }
}
