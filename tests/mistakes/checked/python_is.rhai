fn launch(target) {
    if pig_at(1) is None { }
}

//= error: Rhai has no `is`
//=  --> drill.rhai:2:18
//=   |
//= 2 |     if pig_at(1) is None { }
//=   |                  ^^ write `==`
