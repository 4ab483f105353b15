fn launch(target) {
    print(str(1));
}

//= error: there is no function `str`
//=  --> drill.rhai:2:11
//=   |
//= 2 |     print(str(1));
//=   |           ^^^ write `value.to_string()`
//=   = while playing `drill 2`. The command was undone.
