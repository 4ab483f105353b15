import random

fn launch(target) {
    target.energy -= 1;
}

//= error: Rhai has no module `random`
//=  --> drill.rhai:1:1
//=   |
//= 1 | import random
//=   | ^^^^^^ leave this line out: `random`, `sqrt` and the rest are always there
