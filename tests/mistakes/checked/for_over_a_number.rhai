fn launch(target) {
    for i in 3 { }
}

//= error: `for` cannot go through this
//=  --> drill.rhai:2:14
//=   |
//= 2 |     for i in 3 { }
//=   |              ^ give it an array, a range such as `0..3`, or a map's `.keys()`
