const COLOUR = "red";

fn launch(target) {
    target.energy -= 1;
}

//= error: nothing reads the setting `COLOUR`
//=  --> drill.rhai:1:7
//=   |
//= 1 | const COLOUR = "red";
//=   |       ^^^^^^ did you mean `COLOR`?
