fn launch(target) {
    let n = 2 if target.x > 0 else 1;
}
