fn launch(target) {
    target.hit("2");
}
