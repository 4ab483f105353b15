fn launch(target) {
    let xs = [pig.x for pig in pigs()];
}

//= error: Rhai has no list comprehensions
//=  --> drill.rhai:2:21
//=   |
//= 2 |     let xs = [pig.x for pig in pigs()];
//=   |                     ^^^ write `list.map(|x| x + 1)`, or `push` in a `for` loop
