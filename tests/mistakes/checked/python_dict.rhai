fn launch(target) {
    let at = {"x": 1};
}

//= error: a map starts with `#{`
//=  --> drill.rhai:2:14
//=   |
//= 2 |     let at = {"x": 1};
//=   |              ^ write `#{ name: value }`
