fn launch(target) {
    target.enrgy -= 2;
}
