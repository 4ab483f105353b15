fn launch(target) {
    let xs = [pig.x for pig in pigs()];
}
