fn launch(target) {
    let next = pig_at(99);
    next.energy -= 1;
}
