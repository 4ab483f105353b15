fn launch(target) {
    target.hit(setting("red", "DAMGE"));
}
