fn launch(target) {
    if target.x == 0 {
        target.hit(1);
    } elif target.x == 1 {
        target.hit(2);
    }
}
