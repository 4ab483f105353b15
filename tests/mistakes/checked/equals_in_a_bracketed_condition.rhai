fn launch(target) {
    while (target.energy = 1) { }
}

//= error: `=` assigns, but a condition has to compare
//=  --> drill.rhai:2:26
//=   |
//= 2 |     while (target.energy = 1) { }
//=   |                          ^ write `==`
