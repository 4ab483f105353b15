fn launch(target) {
    target.energy -= 1;
}

fn launch(target) {
    target.energy -= 1;
}

//= error: there is already a function `launch` with these parameters
//=  --> drill.rhai:5:4
//=   |
//= 5 | fn launch(target) {
//=   |    ^^^^^^ remove or rename one of the two
