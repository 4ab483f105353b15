let shots = 0;

fn reload() {
    this.shots = 3;
}

fn launch(target) {
    reload();
}
