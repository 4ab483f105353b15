fn launch(target) {
    for pig in target.neighbors { }
}

//= error: a pig has no field `neighbors`
//=  --> drill.rhai:2:23
//=   |
//= 2 |     for pig in target.neighbors { }
//=   |                       ^^^^^^^^^ `neighbors` is a function: write `neighbors()`
//=   = while playing `drill 2`. The command was undone.
