fn launch(target) {
    if target.energy > 1:
        target.energy -= 1;
}

//= error: a block starts with `{`, not with a colon
//=  --> drill.rhai:2:25
//=   |
//= 2 |     if target.energy > 1:
//=   |                         ^ write `{` here, and `}` where the block ends
