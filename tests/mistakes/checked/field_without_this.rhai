let shots = 0;

fn launch(target) {
    shots += 1;
}

//= error: `shots` is a field, so it needs `this.` before it
//=  --> drill.rhai:4:5
//=   |
//= 4 |     shots += 1;
//=   |     ^^^^^ write `this.shots`
//=   = while playing `drill 2`. The command was undone.
