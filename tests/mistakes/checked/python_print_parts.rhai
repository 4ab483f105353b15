fn launch(target) {
    print("x is", target.x);
}

//= error: `print` does not take 2 arguments
//=  --> drill.rhai:2:5
//=   |
//= 2 |     print("x is", target.x);
//=   |     ^^^^^ join the parts into one text, as in print(`x is ${x}`)
//=   = while playing `drill 2`. The command was undone.
