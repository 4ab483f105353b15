fn launch(target) {
    print(sqrt("4"));
}

//= error: `sqrt` does not work with text
//=  --> drill.rhai:2:11
//=   |
//= 2 |     print(sqrt("4"));
//=   |           ^^^^ write a number without quotes
//=   = while playing `drill 2`. The command was undone.
