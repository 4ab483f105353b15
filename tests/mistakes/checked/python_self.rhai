let shots = 0;

fn launch(target) {
    self.shots += 1;
}
