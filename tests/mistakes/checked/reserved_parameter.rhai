fn push(go) { }

//= error: `go` is a reserved word, so it cannot be a name
//=  --> drill.rhai:1:9
//=   |
//= 1 | fn push(go) { }
//=   |         ^^ choose another, such as `my_go`
