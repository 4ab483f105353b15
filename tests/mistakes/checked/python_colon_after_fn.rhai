fn launch(target):
    target.energy -= 1;

//= error: a block starts with `{`, not with a colon
//=  --> drill.rhai:1:18
//=   |
//= 1 | fn launch(target):
//=   |                  ^ write `{` here, and `}` where the block ends
