fn launch(target) {
    let some = pigs()[1:3];
}
