fn launch(target: Pig) { }
