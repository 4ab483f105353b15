fn launch(target) {
    let half = target.energy // 2;
    target.hit(half);
}
