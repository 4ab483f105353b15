fn launch(target) {
    let loop = 1;
}

//= error: `loop` is a reserved word, so it cannot be a name
//=  --> drill.rhai:2:9
//=   |
//= 2 |     let loop = 1;
//=   |         ^^^^ choose another, such as `my_loop`
