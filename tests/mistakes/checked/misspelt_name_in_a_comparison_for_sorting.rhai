fn launch(target) {
    let row = pigs();
    row.sort(|a, b| a.enrgy - b.energy);
}

//= error: a pig has no field `enrgy`
//=  --> drill.rhai:3:23
//=   |
//= 3 |     row.sort(|a, b| a.enrgy - b.energy);
//=   |                       ^^^^^ did you mean `energy`?
//=   = while playing `drill 2`. The command was undone.
