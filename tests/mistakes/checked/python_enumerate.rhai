fn launch(target) {
    for i, pig in enumerate(pigs()) { }
}
