fn launch(target) {
    target.energy –= 1;
}
