fn launch(target) {
    pigs().map(lambda pig: pig.x);
}

//= error: Rhai has no `lambda`
//=  --> drill.rhai:2:16
//=   |
//= 2 |     pigs().map(lambda pig: pig.x);
//=   |                ^^^^^^ write `|x| x + 1`
