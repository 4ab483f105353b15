fn launch(target) {
    let next = pig_at(99);
    next.energy -= 1;
}

//= error: there is nothing here, so it has no `energy`
//=  --> drill.rhai:3:10
//=   |
//= 3 |     next.energy -= 1;
//=   |          ^^^^^^ a gap or a place off the board gives `()`: check with `if thing != ()` first
//=   = while playing `drill 2`. The command was undone.
