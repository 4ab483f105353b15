const COLOUR = "red";

fn launch(target) {
    target.energy -= 1;
}
