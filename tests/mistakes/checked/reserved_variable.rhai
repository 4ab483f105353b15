fn launch(target) {
    let new = 1;
}
