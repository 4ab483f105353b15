fn launch(target) {
    target.energy -= "2";
}

//= error: `-` does not work with a whole number and text
//=  --> drill.rhai:2:19
//=   |
//= 2 |     target.energy -= "2";
//=   |                   ^^ write a number without quotes
//=   = while playing `drill 2`. The command was undone.
