fn launch(target) {
    target.hit(random(1, 2);
}
