class Drill:
    pass

//= error: Rhai has no `class`
//=  --> drill.rhai:1:1
//=   |
//= 1 | class Drill:
//=   | ^^^^^ each file is one kind: write its fields with `let` and its functions with `fn`
