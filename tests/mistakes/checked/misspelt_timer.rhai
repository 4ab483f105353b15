fn explode() { }

fn launch(target) {
    this.after(3, "explod");
}
