fn launch(self, target) { }
