const COLOR = "yelow";

fn launch(target) {
    target.energy -= 1;
}

//= error: there is no colour `yelow`
//=  --> drill.rhai:1:7
//=   |
//= 1 | const COLOR = "yelow";
//=   |       ^^^^^ did you mean `yellow`?
