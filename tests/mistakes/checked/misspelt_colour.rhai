const COLOR = "yelow";

fn launch(target) {
    target.energy -= 1;
}
