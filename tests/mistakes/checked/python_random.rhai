fn launch(target) {
    target.hit(random.randint(1, 2));
}

//= error: Rhai has no `random`
//=  --> drill.rhai:2:16
//=   |
//= 2 |     target.hit(random.randint(1, 2));
//=   |                ^^^^^^ call it on its own, as in `random(1, 6)` or `pick(list)`
//=   = while playing `drill 2`. The command was undone.
