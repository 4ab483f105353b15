fn launch(target) {
    print(#{ 2: "two" });
}

//= error: a map's key must be text, but this is a number
//=  --> drill.rhai:2:14
//=   |
//= 2 |     print(#{ 2: "two" });
//=   |              ^ write `"2"`, or use an array
