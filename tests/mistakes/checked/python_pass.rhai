fn launch(target) {
    pass
}
