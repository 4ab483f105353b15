fn launch(target) {
    pigs()[0].energy = 0;
}

//= error: a field cannot be changed through a call
//=  --> drill.rhai:2:5
//=   |
//= 2 |     pigs()[0].energy = 0;
//=   |     ^^^^^^^^^^^^^^^^ name it first: `let it = pigs()[0];` then `it.energy = ...;`
