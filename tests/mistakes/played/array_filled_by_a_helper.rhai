fn gather(into) {
    into += pigs();
}
fn launch(target) {
    let found = [];
    gather(found);
    found[0].hit(1);
}

//= error: `into` is a copy of what was passed in, so the caller does not see this change
//=  --> drill.rhai:2:5
//=   |
//= 2 |     into += pigs();
//=   |     ^^^^^^^^^^^^^^ return `into`, and keep the result where the function is called
//=   = so line 7 failed: there is no item 0, because the array has 0 items.
//=   = while playing `drill 2`. The command was undone.
