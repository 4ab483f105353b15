fn launch(target) {
    if target.x > 0 {
        target.hit(1);
    else {
        target.hit(2);
    }
}

//= error: this `{` is never closed
//=  --> drill.rhai:2:21
//=   |
//= 2 |     if target.x > 0 {
//=   |                     ^ add `}` where its block ends
