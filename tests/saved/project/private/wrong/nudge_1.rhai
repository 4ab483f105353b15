fn launch(target) { target.hit(target.energy / 2); }
