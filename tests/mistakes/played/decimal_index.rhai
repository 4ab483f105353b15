fn launch(target) {
    let row = pigs();
    row[target.x / 2.0].hit(1);
}
