fn launch(target) {
    print("hello);
}
