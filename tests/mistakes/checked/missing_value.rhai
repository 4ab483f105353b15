fn launch(target) {
    target.energy -= ;
}
