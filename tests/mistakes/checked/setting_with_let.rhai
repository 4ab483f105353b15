let COLOR = "red";

fn launch(target) {
    target.energy -= 1;
}
