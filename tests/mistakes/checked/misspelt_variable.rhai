fn launch(target) {
    let damage = 2;
    target.energy -= damge;
}

//= error: there is no variable or setting `damge`
//=  --> drill.rhai:3:22
//=   |
//= 3 |     target.energy -= damge;
//=   |                      ^^^^^ did you mean `damage`?
//=   = while playing `drill 2`. The command was undone.
