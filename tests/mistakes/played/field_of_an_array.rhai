fn launch(target) {
    pigs().energy;
}

//= error: an array has no `energy`
//=  --> drill.rhai:2:12
//=   |
//= 2 |     pigs().energy;
//=   |            ^^^^^^ pick one item with `[0]`, or go through them with `for`
//=   = while playing `drill 2`. The command was undone.
