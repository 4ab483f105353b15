fn launch(target) {
    target.hit(4 / (target.x - 2));
}
