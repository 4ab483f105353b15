fn launch(target) {
    print(pig_at(target));
}

//= error: `pig_at` needs a number for `x`, but this is an entity
//=  --> drill.rhai:2:18
//=   |
//= 2 |     print(pig_at(target));
//=   |                  ^^^^^^ write `target.x`
//=   = while playing `drill 2`. The command was undone.
