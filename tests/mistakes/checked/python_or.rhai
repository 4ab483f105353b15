fn launch(target) {
    let edge = target.x == 0 or target.x == 4;
}
