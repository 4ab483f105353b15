fn launch(target) {
    if target.energy { }
}

//= error: this must be true or false, but it is a whole number
//=  --> drill.rhai:2:15
//=   |
//= 2 |     if target.energy { }
//=   |               ^^^^^^ compare it with something, as in `count > 0`
//=   = while playing `drill 2`. The command was undone.
