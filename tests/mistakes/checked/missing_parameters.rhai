fn launch {
}

//= error: a function needs brackets after its name
//=  --> drill.rhai:1:10
//=   |
//= 1 | fn launch {
//=   |          ^ write `fn launch()`
