fn launch(target, power=1) { }
