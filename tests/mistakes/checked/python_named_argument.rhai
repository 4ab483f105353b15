fn launch(target) {
    add("king", x=1);
}

//= error: arguments have no names in Rhai
//=  --> drill.rhai:2:18
//=   |
//= 2 |     add("king", x=1);
//=   |                  ^ give the values in order; fields go in a map, as in `#{ x: 3 }`
