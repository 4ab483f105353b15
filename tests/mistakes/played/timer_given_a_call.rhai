fn ring() { print(1); }
fn launch(target) {
    this.after(1, ring());
}

//= 1
//= error: this calls `ring` at once, but `after` takes a function's name
//=  --> drill.rhai:3:19
//=   |
//= 3 |     this.after(1, ring());
//=   |                   ^^^^^^ write "ring", for a function with no parameters; keep what it needs in a field
//=   = while playing `drill 2`. The command was undone.
