fn launch(target) {
    break;
}

//= error: `break` only works inside a loop
//=  --> drill.rhai:2:5
//=   |
//= 2 |     break;
//=   |     ^^^^^ to leave a function, write `return;`
