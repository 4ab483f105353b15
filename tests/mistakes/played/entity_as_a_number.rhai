fn launch(target) {
    target -= 1;
}

//= error: `-` does not work with an entity and a whole number
//=  --> drill.rhai:2:12
//=   |
//= 2 |     target -= 1;
//=   |            ^^ use one of the entity's fields, as in `thing.x`
//=   = while playing `drill 2`. The command was undone.
