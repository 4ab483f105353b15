fn launch(target) {
    target.hit(target.energy // 2);
}

//= error: `//` starts a comment, and does not divide
//=  --> drill.rhai:2:30
//=   |
//= 2 |     target.hit(target.energy // 2);
//=   |                              ^^ write `/`: on whole numbers it drops the remainder
