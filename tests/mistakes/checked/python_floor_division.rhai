fn launch(target) {
    let half = target.energy // 2;
    target.hit(half);
}

//= error: `//` starts a comment, and does not divide
//=  --> drill.rhai:2:30
//=   |
//= 2 |     let half = target.energy // 2;
//=   |                              ^^ write `/`: on whole numbers it drops the remainder
