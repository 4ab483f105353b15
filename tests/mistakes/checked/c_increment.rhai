fn launch(target) {
    target.energy++;
}

//= error: Rhai has no `++`
//=  --> drill.rhai:2:18
//=   |
//= 2 |     target.energy++;
//=   |                  ^^ write `+= 1`
