fn launch(target) {
    let seen = #{};
    seen[target] = true;
    print(seen);
}

//= error: a map's key must be text, but this is an entity
//=  --> drill.rhai:3:10
//=   |
//= 3 |     seen[target] = true;
//=   |          ^^^^^^ turn it into text: `target.id.to_string()`
//=   = while playing `drill 2`. The command was undone.
