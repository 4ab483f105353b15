fn launch(target) {
    if target.x > 0 and target.energy > 1 { }
}

//= error: Rhai has no `and`
//=  --> drill.rhai:2:21
//=   |
//= 2 |     if target.x > 0 and target.energy > 1 { }
//=   |                     ^^^ write `&&`
