fn launch(target) {
    add_score("ten");
}

//= error: `add_score` needs a whole number for `points`, but got text
//=  --> drill.rhai:2:5
//=   |
//= 2 |     add_score("ten");
//=   |     ^^^^^^^^^ it is used as `add_score(points)`
//=   = while playing `drill 2`. The command was undone.
