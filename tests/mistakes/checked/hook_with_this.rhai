fn launch(this, target) { }

//= error: `this` is not a parameter
//=  --> drill.rhai:1:11
//=   |
//= 1 | fn launch(this, target) { }
//=   |           ^^^^ leave it out: a hook always has `this`
