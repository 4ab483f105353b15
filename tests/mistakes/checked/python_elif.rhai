fn launch(target) {
    if target.x == 0 {
        target.hit(1);
    } elif target.x == 1 {
        target.hit(2);
    }
}

//= error: Rhai has no `elif`
//=  --> drill.rhai:4:7
//=   |
//= 4 |     } elif target.x == 1 {
//=   |       ^^^^ write `else if`
