fn launch(target) {
    target.hit(4 / (target.x - 2));
}

//= error: this divides by zero
//=  --> drill.rhai:2:18
//=   |
//= 2 |     target.hit(4 / (target.x - 2));
//=   |                  ^ check that the number after `/` or `%` is not 0
//=   = while playing `drill 2`. The command was undone.
