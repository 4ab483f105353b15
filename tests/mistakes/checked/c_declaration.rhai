fn launch(target) {
    int damage = 2;
}

//= error: Rhai has no `int`
//=  --> drill.rhai:2:5
//=   |
//= 2 |     int damage = 2;
//=   |     ^^^ declare a variable with `let`
