fn launch(target) {
    for pig in pigs() {
        pig.energie = 0;
    }
}
