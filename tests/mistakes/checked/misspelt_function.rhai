fn launch(target) {
    for pig in pgis() { }
}

//= error: there is no function `pgis`
//=  --> drill.rhai:2:16
//=   |
//= 2 |     for pig in pgis() { }
//=   |                ^^^^ did you mean `pigs`?
//=   = while playing `drill 2`. The command was undone.
