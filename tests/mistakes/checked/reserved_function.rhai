fn spawn() { }

//= error: `spawn` is a reserved word, so it cannot be a name
//=  --> drill.rhai:1:4
//=   |
//= 1 | fn spawn() { }
//=   |    ^^^^^ choose another, such as `my_spawn`
