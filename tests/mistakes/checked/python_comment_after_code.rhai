fn launch(target) {
    target.energy -= 1; # it's a hit
}

//= error: `#` does not start a comment in Rhai
//=  --> drill.rhai:2:25
//=   |
//= 2 |     target.energy -= 1; # it's a hit
//=   |                         ^ write `//`
