fn launch(target) {
    hit(2);
}

//= error: `hit` needs something to act on
//=  --> drill.rhai:2:5
//=   |
//= 2 |     hit(2);
//=   |     ^^^ call it with a dot, as in `this.hit(...)`
//=   = while playing `drill 2`. The command was undone.
