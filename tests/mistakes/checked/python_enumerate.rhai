fn launch(target) {
    for i, pig in enumerate(pigs()) { }
}

//= error: a `for` loop takes one item at a time
//=  --> drill.rhai:2:10
//=   |
//= 2 |     for i, pig in enumerate(pigs()) { }
//=   |          ^ for the index too, write `for (item, index) in list`
