fn launch(target) {
    show_burst(1, 0, "purpel");
}
