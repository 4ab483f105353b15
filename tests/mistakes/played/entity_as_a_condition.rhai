fn launch(target) {
    if pig_at(1) { }
}

//= error: this must be true or false, but it is an entity
//=  --> drill.rhai:2:8
//=   |
//= 2 |     if pig_at(1) { }
//=   |        ^^^^^^ to ask whether it is there, write `thing != ()`
//=   = while playing `drill 2`. The command was undone.
