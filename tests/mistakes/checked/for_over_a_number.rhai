fn launch(target) {
    for i in 3 { }
}
