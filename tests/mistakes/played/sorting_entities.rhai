fn launch(target) {
    let row = pigs();
    row.sort();
}
