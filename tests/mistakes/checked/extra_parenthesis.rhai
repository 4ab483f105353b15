fn launch(target) {
    target.hit(1));
}

//= error: this `)` closes nothing
//=  --> drill.rhai:2:18
//=   |
//= 2 |     target.hit(1));
//=   |                  ^ remove it, or add the bracket that opens it
