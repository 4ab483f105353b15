fn launch(target) {
    let dégâts = 1;
}
