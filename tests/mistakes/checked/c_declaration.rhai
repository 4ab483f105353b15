fn launch(target) {
    int damage = 2;
}
