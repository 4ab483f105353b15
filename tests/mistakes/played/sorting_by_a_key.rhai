fn launch(target) {
    let row = pigs();
    row.sort(|pig| pig.x);
    print(row);
}

//= error: `sort` takes a comparison of two items, not a key
//=  --> drill.rhai:3:14
//=   |
//= 3 |     row.sort(|pig| pig.x);
//=   |              ^^^^^^^^^^^ write `|a, b| a.x - b.x`
//=   = while playing `drill 2`. The command was undone.
