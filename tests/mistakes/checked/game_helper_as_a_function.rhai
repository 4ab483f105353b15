fn launch(target) {
    hit(target, 2);
}

//= error: `hit` does not take 2 arguments
//=  --> drill.rhai:2:5
//=   |
//= 2 |     hit(target, 2);
//=   |     ^^^ put the first one before a dot: `thing.hit(amount)`
//=   = while playing `drill 2`. The command was undone.
