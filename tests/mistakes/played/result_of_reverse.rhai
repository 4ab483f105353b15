fn launch(target) {
    let row = pigs().reverse();
    row[0].hit(1);
}

//= error: `reverse` changes a value in place, and gives `()`
//=  --> drill.rhai:2:22
//=   |
//= 2 |     let row = pigs().reverse();
//=   |                      ^^^^^^^ write `let list = pigs();`, then `list.reverse();` on its own line, and use `list`
//=   = so line 3 failed: nothing, `()` has no items to pick with `[ ]`.
//=   = while playing `drill 2`. The command was undone.
