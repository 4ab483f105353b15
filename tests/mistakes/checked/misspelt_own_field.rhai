let shots = 0;

fn launch(target) {
    this.shot += 1;
}
