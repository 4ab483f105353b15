fn launch(target) {
    for (let i = 0; i < 3; i++) { }
}
