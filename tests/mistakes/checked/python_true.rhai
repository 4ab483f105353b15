fn launch(target) {
    let done = True;
}

//= error: Rhai has no `True`
//=  --> drill.rhai:2:16
//=   |
//= 2 |     let done = True;
//=   |                ^^^^ write `true`, in lower case
//=   = while playing `drill 2`. The command was undone.
