fn launch(target) {
    # hit it hard
    target.energy -= 1;
}

//= error: `#` does not start a comment in Rhai
//=  --> drill.rhai:2:5
//=   |
//= 2 |     # hit it hard
//=   |     ^ write `//`
