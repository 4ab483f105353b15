fn launch(target) {
    if target.x > 0 {
        target.hit(1);
    }
