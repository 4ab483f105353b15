fn launch(target) {
    let row = pigs();
    row[target.x / 2.0].hit(1);
}

//= error: this must be a whole number, but it is a decimal number
//=  --> drill.rhai:3:18
//=   |
//= 3 |     row[target.x / 2.0].hit(1);
//=   |                  ^ turn it into one with `.to_int()`
//=   = while playing `drill 2`. The command was undone.
