fn launch(target) {
    let row = pigs();
    row[5].hit(1);
}

//= error: there is no item 5, because the array has 5 items
//=  --> drill.rhai:3:9
//=   |
//= 3 |     row[5].hit(1);
//=   |         ^ counting starts at 0, so the last is 4
//=   = while playing `drill 2`. The command was undone.
