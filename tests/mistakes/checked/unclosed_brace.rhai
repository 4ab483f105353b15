fn launch(target) {
    for pig in pigs() {
        if pig.x > 0 {
            pig.hit(1);
    }
}

fn test_it() { }
