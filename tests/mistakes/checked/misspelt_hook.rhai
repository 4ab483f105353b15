fn lanch(target) {
    target.energy -= 1;
}

//= error: `lanch` is not a hook, so nothing would call it
//=  --> drill.rhai:1:4
//=   |
//= 1 | fn lanch(target) {
//=   |    ^^^^^ did you mean `launch`?
