fn launch(target, power=1) { }

//= error: a parameter cannot have a default
//=  --> drill.rhai:1:24
//=   |
//= 1 | fn launch(target, power=1) { }
//=   |                        ^ write a second function with one parameter fewer
