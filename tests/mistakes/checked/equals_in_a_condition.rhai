fn launch(target) {
    if target.energy = 1 { }
}

//= error: `=` assigns, but a condition has to compare
//=  --> drill.rhai:2:22
//=   |
//= 2 |     if target.energy = 1 { }
//=   |                      ^ write `==`
