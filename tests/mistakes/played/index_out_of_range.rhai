fn launch(target) {
    let row = pigs();
    row[5].hit(1);
}
