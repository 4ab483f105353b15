fn launch(target) {
    print(str(1));
}
