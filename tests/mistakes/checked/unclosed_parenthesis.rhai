fn launch(target) {
    target.hit(random(1, 2);
}

//= error: this `(` is never closed
//=  --> drill.rhai:2:15
//=   |
//= 2 |     target.hit(random(1, 2);
//=   |               ^ add the `)` that goes with it
