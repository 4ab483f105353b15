fn launch(target) {
    target.hit(1));
}
