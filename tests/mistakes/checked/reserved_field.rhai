let x = 0;

fn launch(target) {
    target.energy -= 1;
}

//= error: `x` is a field that every entity already has
//=  --> drill.rhai:1:5
//=   |
//= 1 | let x = 0;
//=   |     ^ choose another name, or set `this.x` in `fn on_add()`
