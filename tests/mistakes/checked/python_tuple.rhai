fn launch(target) {
    let at = (1, 2);
}

//= error: Rhai has no tuples
//=  --> drill.rhai:2:16
//=   |
//= 2 |     let at = (1, 2);
//=   |                ^ write an array: `[a, b]`
