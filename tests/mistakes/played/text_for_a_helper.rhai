fn launch(target) {
    target.hit("2");
}

//= error: `-` does not work with a whole number and text
//=  --> drill.rhai:2:12
//=   |
//= 2 |     target.hit("2");
//=   |            ^^^ write a number without quotes
//=   = inside `hit`, at built-in/birds/game.rhai
//=   = while playing `drill 2`. The command was undone.
