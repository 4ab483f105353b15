fn launch(target) {
    for pig in pigs() {
        pig.energie = 0;
    }
}

//= error: a pig has no field `energie`
//=  --> drill.rhai:3:13
//=   |
//= 3 |         pig.energie = 0;
//=   |             ^^^^^^^ did you mean `energy`?
//=   = while playing `drill 2`. The command was undone.
