fn launch(target) {
    target.hit(random.randint(1, 2));
}
