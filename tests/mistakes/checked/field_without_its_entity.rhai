fn launch(target) {
    energy -= 1;
}

//= error: there is no variable or setting `energy`
//=  --> drill.rhai:2:5
//=   |
//= 2 |     energy -= 1;
//=   |     ^^^^^^ for an entity's field, say whose it is: `thing.energy`
//=   = while playing `drill 2`. The command was undone.
