fn launch(target) {
    if target.x > 0 {
        target.hit(1);
    else {
        target.hit(2);
    }
}
