let least = 1;

fn launch(target) {
    pigs().filter(|pig| pig.energy > this.least);
}

//= error: `this` is not set here
//=  --> drill.rhai:4:38
//=   |
//= 4 |     pigs().filter(|pig| pig.energy > this.least);
//=   |                                      ^^^^ a closure has no `this`: write `let me = this;` before it, and use `me`
//=   = while playing `drill 2`. The command was undone.
