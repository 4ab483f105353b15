fn launch(this, target) { }
