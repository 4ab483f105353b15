fn launch(target) {
    for pig in pigs(); {
        pig.hit(1);
    }
}

//= error: this `;` cuts the block off from its line
//=  --> drill.rhai:2:22
//=   |
//= 2 |     for pig in pigs(); {
//=   |                      ^ remove it
