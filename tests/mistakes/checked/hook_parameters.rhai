fn launch(target, power) { }
