fn launch(target) {
    target -= 1;
}
