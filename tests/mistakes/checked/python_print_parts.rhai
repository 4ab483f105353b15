fn launch(target) {
    print("x is", target.x);
}
