fn launch(target) {
    print(sqrt("4"));
}
