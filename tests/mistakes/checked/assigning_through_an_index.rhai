fn launch(target) {
    pigs()[0].energy = 0;
}
