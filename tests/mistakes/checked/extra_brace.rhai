fn launch(target) {
    target.energy -= 1;
}
}

//= error: this `}` closes nothing
//=  --> drill.rhai:4:1
//=   |
//= 4 | }
//=   | ^ remove it, or add the bracket that opens it
