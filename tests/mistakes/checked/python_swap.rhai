fn launch(target) {
    let a = 1; let b = 2;
    a, b = b, a;
}

//= error: a statement handles one value at a time
//=  --> drill.rhai:3:6
//=   |
//= 3 |     a, b = b, a;
//=   |      ^ to swap them, write `let old = a; a = b; b = old;`
