fn launch(target) {
    let xs = [];
    xs.append(1);
}
