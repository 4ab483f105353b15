fn launch(target) {
    if true { let most = 1; }
    print(most);
}

//= error: there is no variable or setting `most`
//=  --> drill.rhai:3:11
//=   |
//= 3 |     print(most);
//=   |           ^^^^ a variable lasts only until the `}` of its block: declare it before that block
//=   = while playing `drill 2`. The command was undone.
