fn launch(target) {
    if target.x > 0 {
        target.hit(1);
    }

//= error: this `{` is never closed
//=  --> drill.rhai:1:19
//=   |
//= 1 | fn launch(target) {
//=   |                   ^ add `}` where its block ends
