let COLOR = "red";

fn launch(target) {
    target.energy -= 1;
}

//= error: `COLOR` is only read as a setting
//=  --> drill.rhai:1:5
//=   |
//= 1 | let COLOR = "red";
//=   |     ^^^^^ write `const` in place of `let`
