fn launch(target) {
    pigs().energy;
}
