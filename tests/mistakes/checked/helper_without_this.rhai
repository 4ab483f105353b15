let shots = 0;

fn reload() {
    this.shots = 3;
}

fn launch(target) {
    reload();
}

//= error: `reload` uses `this`, so it needs `this.` before it
//=  --> drill.rhai:8:5
//=   |
//= 8 |     reload();
//=   |     ^^^^^^ write `this.reload(...)`
//=   = while playing `drill 2`. The command was undone.
