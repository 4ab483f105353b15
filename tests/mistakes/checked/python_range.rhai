fn launch(target) {
    for i in range(3) { }
}
