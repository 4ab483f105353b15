fn launch(target) {
    total = 0;
}

//= error: there is no variable or setting `total`
//=  --> drill.rhai:2:5
//=   |
//= 2 |     total = 0;
//=   |     ^^^^^ a new variable needs `let`: `let total = ...;`
//=   = while playing `drill 2`. The command was undone.
