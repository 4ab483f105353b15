fn launch(target) {
    if target.x == 0 { } else:
        target.energy -= 1;
}

//= error: a block starts with `{`, not with a colon
//=  --> drill.rhai:2:30
//=   |
//= 2 |     if target.x == 0 { } else:
//=   |                              ^ write `{` here, and `}` where the block ends
