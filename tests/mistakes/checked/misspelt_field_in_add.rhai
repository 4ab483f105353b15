fn launch(target) {
    add("king", #{ x: 0, enrgy: 2 });
}

//= error: a pig has no field `enrgy`
//=  --> drill.rhai:2:26
//=   |
//= 2 |     add("king", #{ x: 0, enrgy: 2 });
//=   |                          ^^^^^ did you mean `energy`?
//=   = while playing `drill 2`. The command was undone.
