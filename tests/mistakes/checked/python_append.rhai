fn launch(target) {
    let xs = [];
    xs.append(1);
}

//= error: `append` does not work with an array and a whole number
//=  --> drill.rhai:3:8
//=   |
//= 3 |     xs.append(1);
//=   |        ^^^^^^ to add one item, write `list.push(item)`
//=   = while playing `drill 2`. The command was undone.
