fn launch(target: Pig) { }

//= error: a name has no type after it in Rhai
//=  --> drill.rhai:1:17
//=   |
//= 1 | fn launch(target: Pig) { }
//=   |                 ^ leave out the colon and the type
