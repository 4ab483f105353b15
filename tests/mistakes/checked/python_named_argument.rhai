fn launch(target) {
    add("king", x=1);
}
