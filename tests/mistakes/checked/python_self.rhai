let shots = 0;

fn launch(target) {
    self.shots += 1;
}

//= error: Rhai has no `self`
//=  --> drill.rhai:4:5
//=   |
//= 4 |     self.shots += 1;
//=   |     ^^^^ write `this`
//=   = while playing `drill 2`. The command was undone.
