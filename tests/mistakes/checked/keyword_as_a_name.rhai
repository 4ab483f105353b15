fn launch(target) {
    let loop = 1;
}
