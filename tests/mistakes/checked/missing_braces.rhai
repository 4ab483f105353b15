fn launch(target) {
    if target.x > 0 target.hit(1);
}

//= error: a block needs braces, even for one line
//=  --> drill.rhai:2:20
//=   |
//= 2 |     if target.x > 0 target.hit(1);
//=   |                    ^ write `{` here, and `}` where the block ends
