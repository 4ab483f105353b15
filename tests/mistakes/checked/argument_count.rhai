fn launch(target) {
    random(6);
}
