fn launch(target) {
    let at = {"x": 1};
}
