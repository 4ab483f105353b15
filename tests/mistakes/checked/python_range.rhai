fn launch(target) {
    for i in range(3) { }
}

//= error: `range` does not take 1 argument
//=  --> drill.rhai:2:14
//=   |
//= 2 |     for i in range(3) { }
//=   |              ^^^^^ write `0..count`
//=   = while playing `drill 2`. The command was undone.
