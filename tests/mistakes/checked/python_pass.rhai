fn launch(target) {
    pass
}

//= error: Rhai has no `pass`
//=  --> drill.rhai:2:5
//=   |
//= 2 |     pass
//=   |     ^^^^ leave the braces empty: `{ }`
//=   = while playing `drill 2`. The command was undone.
