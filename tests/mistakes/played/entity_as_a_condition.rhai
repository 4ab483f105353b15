fn launch(target) {
    if pig_at(1) { }
}
