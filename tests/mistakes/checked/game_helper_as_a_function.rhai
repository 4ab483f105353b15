fn launch(target) {
    hit(target, 2);
}
