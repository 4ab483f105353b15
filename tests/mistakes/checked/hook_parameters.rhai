fn launch(target, power) { }

//= error: the hook `launch` has the wrong parameters
//=  --> drill.rhai:1:4
//=   |
//= 1 | fn launch(target, power) { }
//=   |    ^^^^^^ write `fn launch(target)` or `fn launch()`
