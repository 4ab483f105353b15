fn launch(target) {
    pig_at(1).energy -= 1;
}

//= error: a field cannot be changed through a call
//=  --> drill.rhai:2:5
//=   |
//= 2 |     pig_at(1).energy -= 1;
//=   |     ^^^^^^^^^^^^^^^^ name it first: `let it = pig_at(1);` then `it.energy -= ...;`
