fn explode() { }

fn launch(target) {
    this.after(3, "explod");
}

//= error: drill.rhai has no `fn explod()`
//=  --> drill.rhai:4:19
//=   |
//= 4 |     this.after(3, "explod");
//=   |                   ^^^^^^^^ did you mean `explode`?
//=   = while playing `drill 2`. The command was undone.
