fn launch(target) {
    let edge = target.x == 0 or target.x == 4;
}

//= error: Rhai has no `or`
//=  --> drill.rhai:2:30
//=   |
//= 2 |     let edge = target.x == 0 or target.x == 4;
//=   |                              ^^ write `||`
