fn launch(target) {
    let row = pigs();
    row.sort();
}

//= error: `sort` on its own needs only whole numbers, only decimals or only text
//=  --> drill.rhai:3:9
//=   |
//= 3 |     row.sort();
//=   |         ^^^^ say how to compare two items, as in `list.sort(|a, b| a.x - b.x)`
//=   = while playing `drill 2`. The command was undone.
