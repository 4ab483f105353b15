fn launch(target) {
    energy -= 1;
}
