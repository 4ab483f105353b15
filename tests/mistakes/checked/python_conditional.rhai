fn launch(target) {
    let n = 2 if target.x > 0 else 1;
}

//= error: in Rhai the `if` comes first
//=  --> drill.rhai:2:15
//=   |
//= 2 |     let n = 2 if target.x > 0 else 1;
//=   |               ^^ write `if condition { one } else { other }`
