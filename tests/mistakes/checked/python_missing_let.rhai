fn launch(target) {
    total = 0;
}
