const DAMAGE = 2;

fn launch(target) {
    target.energy -= DAMGE;
}

//= error: there is no variable or setting `DAMGE`
//=  --> drill.rhai:4:22
//=   |
//= 4 |     target.energy -= DAMGE;
//=   |                      ^^^^^ did you mean `DAMAGE`?
//=   = while playing `drill 2`. The command was undone.
