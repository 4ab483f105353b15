fn launch(target) {
    for (let i = 0; i < 3; i++) { }
}

//= error: a `for` loop goes through a range or an array
//=  --> drill.rhai:2:5
//=   |
//= 2 |     for (let i = 0; i < 3; i++) { }
//=   |     ^^^ write `for i in 0..count { ... }`
