fn launch(target) {
    random(6);
}

//= error: `random` does not take 1 argument
//=  --> drill.rhai:2:5
//=   |
//= 2 |     random(6);
//=   |     ^^^^^^ write `random(low, high)`
//=   = while playing `drill 2`. The command was undone.
