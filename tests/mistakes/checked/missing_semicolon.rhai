fn launch(target) {
    let damage = 2
    target.energy -= damage;
}

//= error: this statement does not end
//=  --> drill.rhai:2:19
//=   |
//= 2 |     let damage = 2
//=   |                   ^ add `;`
