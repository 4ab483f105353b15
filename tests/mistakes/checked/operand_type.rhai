fn launch(target) {
    target.energy -= "2";
}
