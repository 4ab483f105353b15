fn launch(target) {
    let row = pigs();
    row.sort(|a, b| a.enrgy - b.energy);
}
