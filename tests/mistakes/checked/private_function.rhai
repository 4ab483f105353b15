fn launch(target) {
    print(is_aimed("red"));
}

//= error: `is_aimed` is private to game.rhai, so other files cannot call it
//=  --> drill.rhai:2:11
//=   |
//= 2 |     print(is_aimed("red"));
//=   |           ^^^^^^^^ write your own function, or take `private` off that one
//=   = while playing `drill 2`. The command was undone.
