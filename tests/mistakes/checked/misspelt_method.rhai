fn launch(target) {
    target.neighbours();
}

//= error: there is no function `neighbours`
//=  --> drill.rhai:2:12
//=   |
//= 2 |     target.neighbours();
//=   |            ^^^^^^^^^^ did you mean `neighbors`?
//=   = while playing `drill 2`. The command was undone.
