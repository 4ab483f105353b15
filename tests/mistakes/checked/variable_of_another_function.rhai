fn bruise() {
    target.hit(1);
}
fn launch(target) {
    bruise();
}

//= error: `target` belongs to `launch`, so `bruise` cannot see it
//=  --> drill.rhai:2:5
//=   |
//= 2 |     target.hit(1);
//=   |     ^^^^^^ add `target` to the parameters of `bruise`, and pass it in
//=   = while playing `drill 2`. The command was undone.
