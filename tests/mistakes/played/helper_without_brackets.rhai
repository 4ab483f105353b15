fn launch(target) {
    for energy in energies { print(energy); }
}

//= error: `energies` is a function, and without brackets it is not called
//=  --> drill.rhai:2:19
//=   |
//= 2 |     for energy in energies { print(energy); }
//=   |                   ^^^^^^^^ write `energies()`
//=   = while playing `drill 2`. The command was undone.
