launch(target) {
    target.hit(1);
}

//= error: a function starts with `fn`
//=  --> drill.rhai:1:1
//=   |
//= 1 | launch(target) {
//=   | ^^^^^^ write `fn launch(...)`
