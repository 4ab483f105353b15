const DAMAGE = 2

fn launch(target) {
    target.energy -= 1;
}

//= error: this statement does not end
//=  --> drill.rhai:1:17
//=   |
//= 1 | const DAMAGE = 2
//=   |                 ^ add `;`
