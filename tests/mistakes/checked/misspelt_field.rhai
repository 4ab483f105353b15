fn launch(target) {
    target.enrgy -= 2;
}

//= error: a pig has no field `enrgy`
//=  --> drill.rhai:2:12
//=   |
//= 2 |     target.enrgy -= 2;
//=   |            ^^^^^ did you mean `energy`?
//=   = while playing `drill 2`. The command was undone.
