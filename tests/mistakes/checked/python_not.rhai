fn launch(target) {
    if not target.exists() { }
}
