fn launch(target) {
    if target.energy => 1 { }
}

//= error: `=>` does not compare
//=  --> drill.rhai:2:22
//=   |
//= 2 |     if target.energy => 1 { }
//=   |                      ^^ write `>=`
