fn launch(target) {
    target.neighbours();
}
