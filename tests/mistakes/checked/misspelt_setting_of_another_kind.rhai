fn launch(target) {
    target.hit(setting("red", "DAMGE"));
}

//= error: `red` has no setting `DAMGE`
//=  --> drill.rhai:2:31
//=   |
//= 2 |     target.hit(setting("red", "DAMGE"));
//=   |                               ^^^^^^^ did you mean `DAMAGE`?
//=   = while playing `drill 2`. The command was undone.
