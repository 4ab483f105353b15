//! What a student may bring from another language, and what to write here.

/// Words from Python and other languages, and what Rhai has for each.
pub const FOREIGN_WORDS: &[(&str, &str)] = &[
    ("True", "write `true`, in lower case"),
    ("False", "write `false`, in lower case"),
    ("None", "write `()` for nothing"),
    ("self", "write `this`"),
    ("TRUE", "write `true`, in lower case"),
    ("FALSE", "write `false`, in lower case"),
    ("none", "write `()` for nothing"),
    ("random", "call it on its own, as in `random(1, 6)` or `pick(list)`"),
    ("pass", "leave the braces empty: `{ }`"),
    ("math", "call maths functions on their own, as in `sqrt(2)`"),
    ("Math", "call maths functions on their own, as in `sqrt(2)`"),
];

pub const FOREIGN_FUNCTIONS: &[(&str, &str)] = &[
    ("str", "write `value.to_string()`"),
    ("float", "write `value.to_float()`"),
    ("length", "write `.len()`"),
    ("size", "write `.len()`"),
    ("sorted", "sort in place with `list.sort()`"),
    ("enumerate", "write `for (item, index) in list`"),
    ("randint", "write `random(low, high)`"),
    ("choice", "write `pick(list)`"),
    ("ceil", "write `ceiling`"),
    ("pow", "write `base ** power`"),
    ("println", "write `print`"),
    ("assert", "write `expect(actual, wanted)`"),
    ("timestamp", "a script has no clock; `now()` gives the tick"),
    ("not", "write `!`, as in `!(a == b)`"),
    ("type", "write `type_of(value)`"),
    ("list", "write an array: `[1, 2, 3]`"),
    ("dict", "write a map: `#{ name: value }`"),
    ("input", "a script cannot ask: the player's commands are its only input"),
    ("open", "a script cannot read files: put the values in a setting"),
    ("extend", "write `list += other`"),
    ("index", "write `list.index_of(item)`"),
    ("items", "go through `map.keys()`, and read `map[key]`"),
    ("upper", "write `text.to_upper()`"),
    ("lower", "write `text.to_lower()`"),
    ("strip", "write `text.trim()`"),
    ("join", "add the parts to one text in a `for` loop"),
    ("format", "use backticks and `${ }`, as in `x is ${x}`"),
    ("reversed", "reverse in place with `list.reverse()`"),
    ("shuffle", "write `shuffled(list)`"),
    ("isinstance", "write `type_of(value) == \"i64\"`, or `thing.kind == \"name\"`"),
    ("any", "write `list.some(|item| ...)`"),
    ("zip", "write `for (item, index) in list`, and read `other[index]`"),
    ("copy", "leave it out: `let other = list;` already copies"),
    ("tuple", "write an array: `[1, 2]`"),
    ("radians", "write `to_radians`"),
    ("degrees", "write `to_degrees`"),
    ("atan2", "write `atan(y, x)`"),
    ("uniform", "write `random(low, high)` with decimals"),
    ("randrange", "write `random(low, high)`, which includes both ends"),
    ("sum", "add them up in a `for` loop"),
];

pub fn advice(table: &[(&str, &'static str)], name: &str) -> Option<&'static str> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}
