fn launch(target) {
    hit(2);
}
