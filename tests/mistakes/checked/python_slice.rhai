fn launch(target) {
    let some = pigs()[1:3];
}

//= error: Rhai has no slices
//=  --> drill.rhai:2:24
//=   |
//= 2 |     let some = pigs()[1:3];
//=   |                        ^ write `list.extract(from..to)`
