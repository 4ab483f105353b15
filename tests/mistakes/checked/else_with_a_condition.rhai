fn launch(target) {
    if target.x == 0 { } else target.x == 1 { }
}

//= error: `else` takes no condition
//=  --> drill.rhai:2:26
//=   |
//= 2 |     if target.x == 0 { } else target.x == 1 { }
//=   |                          ^^^^ write `else if`
