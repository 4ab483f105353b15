fn launch(target) {
    break;
}
