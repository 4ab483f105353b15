def launch(target):
    target.energy -= 1

//= error: Rhai has no `def`
//=  --> drill.rhai:1:1
//=   |
//= 1 | def launch(target):
//=   | ^^^ start a function with `fn`, and put its body between `{` and `}`
