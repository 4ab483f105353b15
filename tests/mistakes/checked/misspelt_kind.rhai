fn launch(target) {
    add("helmit", #{ x: 0 });
}

//= error: there is no kind `helmit`
//=  --> drill.rhai:2:9
//=   |
//= 2 |     add("helmit", #{ x: 0 });
//=   |         ^^^^^^^^ did you mean `helmet`?
//=   = while playing `drill 2`. The command was undone.
