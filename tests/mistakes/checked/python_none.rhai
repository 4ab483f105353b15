fn launch(target) {
    if pig_at(1) == None { }
}

//= error: Rhai has no `None`
//=  --> drill.rhai:2:21
//=   |
//= 2 |     if pig_at(1) == None { }
//=   |                     ^^^^ write `()` for nothing
//=   = while playing `drill 2`. The command was undone.
