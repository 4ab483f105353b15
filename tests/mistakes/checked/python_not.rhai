fn launch(target) {
    if not target.exists() { }
}

//= error: Rhai has no `not`
//=  --> drill.rhai:2:8
//=   |
//= 2 |     if not target.exists() { }
//=   |        ^^^ write `!`, as in `!done` or `!(a == b)`
