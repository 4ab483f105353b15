fn launch(target) {
    if pig_at(1) is None { }
}
