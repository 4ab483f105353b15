fn launch(target) {
    pigs().map(lambda pig: pig.x);
}
