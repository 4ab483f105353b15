const DAMAGE = 2;

fn launch(target) {
    DAMAGE += 1;
}

//= error: `DAMAGE` is a setting, so it cannot change
//=  --> drill.rhai:4:5
//=   |
//= 4 |     DAMAGE += 1;
//=   |     ^^^^^^ for a value that changes, declare a field with `let` and use it through `this.`
//=   = while playing `drill 2`. The command was undone.
