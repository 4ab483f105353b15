const COLOR = 'red';

fn launch(target) {
    target.energy -= 1;
}

//= error: text needs double quotes
//=  --> drill.rhai:1:15
//=   |
//= 1 | const COLOR = 'red';
//=   |               ^^^^^ write "red"
