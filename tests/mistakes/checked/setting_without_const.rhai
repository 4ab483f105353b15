DAMAGE = 2;

fn launch(target) {
    target.energy -= 1;
}

//= error: there is no variable or setting `DAMAGE`
//=  --> drill.rhai:1:1
//=   |
//= 1 | DAMAGE = 2;
//=   | ^^^^^^ a setting needs `const`: `const DAMAGE = ...;`
