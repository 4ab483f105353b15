fn lanch(target) {
    target.energy -= 1;
}
