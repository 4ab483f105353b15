fn launch(self, target) { }

//= error: the hook `launch` has the wrong parameters
//=  --> drill.rhai:1:4
//=   |
//= 1 | fn launch(self, target) { }
//=   |    ^^^^^^ write `fn launch(target)` or `fn launch()`, and use `this` in place of `self`
