const COLOR = red;

fn launch(target) {
    target.energy -= 1;
}

//= error: there is no variable or setting `red`
//=  --> drill.rhai:1:15
//=   |
//= 1 | const COLOR = red;
//=   |               ^^^ a name needs quotes: "red"
