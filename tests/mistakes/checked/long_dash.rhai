fn launch(target) {
    target.energy –= 1;
}

//= error: `–` only looks like `-`
//=  --> drill.rhai:2:19
//=   |
//= 2 |     target.energy –= 1;
//=   |                   ^ delete it and type `-`
