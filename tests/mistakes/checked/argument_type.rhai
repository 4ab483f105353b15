fn launch(target) {
    add_score("ten");
}
