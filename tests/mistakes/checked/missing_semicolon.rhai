fn launch(target) {
    let damage = 2
    target.energy -= damage;
}
