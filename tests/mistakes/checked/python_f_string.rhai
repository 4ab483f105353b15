fn launch(target) {
    print(f"x is {target.x}");
}

//= error: Rhai has no f-strings
//=  --> drill.rhai:2:11
//=   |
//= 2 |     print(f"x is {target.x}");
//=   |           ^ use backticks and `${ }`, as in `x is ${x}`
