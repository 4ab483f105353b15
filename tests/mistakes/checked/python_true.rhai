fn launch(target) {
    let done = True;
}
