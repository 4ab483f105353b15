fn launch(target) {
    pig_at(1).energy -= 1;
}
