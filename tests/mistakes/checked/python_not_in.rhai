fn launch(target) {
    if target not in pigs() { }
}

//= error: Rhai has no `not in`
//=  --> drill.rhai:2:15
//=   |
//= 2 |     if target not in pigs() { }
//=   |               ^^^ write `!in`
