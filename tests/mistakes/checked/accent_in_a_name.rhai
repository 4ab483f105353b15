fn launch(target) {
    let dégâts = 1;
}

//= error: `dégâts` cannot be a name
//=  --> drill.rhai:2:9
//=   |
//= 2 |     let dégâts = 1;
//=   |         ^^^^^^ use only a to z, digits and `_`
