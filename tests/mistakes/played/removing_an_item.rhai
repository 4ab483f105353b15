fn launch(target) {
    let others = pigs();
    others.remove(target);
    print(others);
}

//= error: `remove` takes an item's place in the array, not the item
//=  --> drill.rhai:3:19
//=   |
//= 3 |     others.remove(target);
//=   |                   ^^^^^^ write `others.remove(others.index_of(target))`
//=   = while playing `drill 2`. The command was undone.
