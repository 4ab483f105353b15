fn launch(target) {
    let new = 1;
}

//= error: `new` is a reserved word, so it cannot be a name
//=  --> drill.rhai:2:9
//=   |
//= 2 |     let new = 1;
//=   |         ^^^ choose another, such as `my_new`
