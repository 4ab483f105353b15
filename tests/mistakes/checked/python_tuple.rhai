fn launch(target) {
    let at = (1, 2);
}
