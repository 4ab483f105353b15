import random

fn launch(target) {
    target.energy -= 1;
}
