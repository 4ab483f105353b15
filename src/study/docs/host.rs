//! What the reference says of the parts of a script that the host reads or calls.

pub const FIELDS: &[(&str, &str)] = &[
    ("entity.id", "A number that no other entity of the run has. It cannot be changed."),
    ("entity.kind", "The name of its file, without `.rhai`. It cannot be changed."),
    ("entity.role", "The name of its role, or `()`. It cannot be changed."),
    ("entity.x", "Its column, or in open space its distance from the left. Assigning it moves the entity."),
    ("entity.y", "Its row, or in open space its distance from the top."),
    ("entity.dx", "What `move_all` adds to `x`."),
    ("entity.dy", "What `move_all` adds to `y`."),
    ("entity.radius", "Its size in open space. Below 0 it stops at 0."),
];

pub const HOOKS: &[(&str, &str)] = &[
    ("on_add()", "Runs when the entity is added, with its first values in place."),
    ("on_tick()", "Runs once in each tick, oldest entity first."),
    ("on_remove()", "Runs when the entity is removed. Its fields can still be read."),
    (
        "look()",
        "Returns a map that changes how this one entity is drawn: `glyph`, `color`, `background`, `sprite`, `shape`, `angle`, `label`, `layer`, `like`, `art`, and `box`, `disc`, `line` or `text` with `hollow` and `size`. It cannot change the game.",
    ),
    (
        "bot_command()",
        "Makes the file a bot, which plays when it is given with `--with`. Returns a command, an array of them, or `()`.",
    ),
    ("on_spawn()", "Makes the file a spawn rule. It runs in each tick that `EVERY` divides."),
];

pub const SETTINGS: &[(&str, &str)] = &[
    (
        "COLOR",
        "`black`, `white`, `gray`, `red`, `orange`, `yellow`, `green`, `cyan`, `blue`, `purple`, `magenta`, `pink`, `brown`, or `\"#rrggbb\"`.",
    ),
    (
        "GLYPH",
        "The one character that stands for it as text, or on a small board. The default is the first letter of its name.",
    ),
    (
        "SPRITE",
        "Rows of pixels, such as `[\".#.\", \"###\"]`. `.` is clear, `#` is `COLOR`, `+` is lighter and `-` is darker. The letters are fixed colours: `k` black, `w` white, `s` gray, `r` red, `o` orange, `y` yellow, `g` green, `c` cyan, `b` blue, `v` purple, `m` magenta, `p` pink, `n` brown. In open space it fills the entity's diameter. A file `KIND.art` can hold a finer picture.",
    ),
    ("BACKGROUND", "A colour that fills its cell."),
    (
        "SHAPE",
        "In open space, the corners of an outline in place of a circle, such as `[[2, 0], [-1, 1], [-1, -1]]`. They are in radii, with the front to the right. With `\"box\"` it is a box of its fields `width` and `height`, in collisions too.",
    ),
    ("EDGE", "What happens at the board's edge: `\"wrap\"`, `\"bounce\"`, `\"remove\"` or `\"none\"`."),
    ("EVERY", "For a spawn rule, the ticks between runs. The default is 1."),
    ("INTERCHANGEABLE", "`true` tells `solve` that the order of this kind's entities never matters."),
    ("ROLE", "The role of a file that defines none of that role's hooks."),
    ("ALIASES", "Other names for the kind, such as `[\"grey\"]`."),
    ("API", "The version of the script interface that the file needs. The default is 1, which is this one."),
];

/// The most used of Rhai's own functions.
pub const LANGUAGE: &[(&str, &str)] = &[
    ("print(value)", "Writes to the log, or to standard error."),
    (
        "type_of(value)",
        "Its type as text, such as `\"i64\"`, `\"f64\"`, `\"string\"`, `\"array\"`, `\"map\"` or `\"entity\"`.",
    ),
    ("abs(number)", "The number without its sign."),
    ("min(a, b)", "The smaller of two numbers."),
    ("max(a, b)", "The larger of two numbers."),
    ("sqrt(number)", "The square root. `hypot(x, y)`, `exp`, `ln` and `base ** power` are there too."),
    ("sin(radians)", "With `cos`, `tan`, `atan(y, x)`, `to_radians`, `to_degrees` and `PI()`."),
    ("round(number)", "The nearest whole number, still as a decimal. `floor` goes down and `ceiling` up."),
    ("number.to_int()", "A decimal as a whole number, cut towards 0. `to_float()` goes the other way."),
    ("array.len()", "The number of items. It works on text and maps too, as does `is_empty()`."),
    ("array.push(item)", "Adds an item at the end. `insert(index, item)` adds one elsewhere."),
    ("array.pop()", "Takes out the last item and returns it. `remove(index)` takes out any."),
    ("array.get(index)", "The item, or `()` if there is none."),
    ("array.contains(item)", "The same as `item in array`. `index_of(item)` gives its place, or -1."),
    ("array.extract(start, count)", "A copy of part of it."),
    ("array.reverse()", "Turns it round in place, and gives `()`."),
    (
        "array.sort()",
        "Sorts numbers or text in place, and gives `()`. For anything else, write `sort(|a, b| a.x - b.x)`.",
    ),
    ("array.map(function)", "A new array of results, as in `map(|thing| thing.x)`."),
    (
        "array.filter(function)",
        "A new array of the items that pass. `some` and `all` say whether any or all do.",
    ),
    (
        "text.split(separator)",
        "An array of its parts. Text also has `to_lower`, `to_upper`, `starts_with` and `sub_string`.",
    ),
    ("parse_int(text)", "The whole number that the text spells. `parse_float` reads a decimal."),
    (
        "map.keys()",
        "An array of its keys, sorted. `values()` gives the values, and `key in map` asks for one.",
    ),
];

/// For editors. `docs/game-contract.md` has these in full.
pub const GAME_HOOKS: &[(&str, &str)] = &[
    ("on_start()", "Runs when the level is set up, and before each test."),
    (
        "on_level()",
        "Runs once a level's entities are placed, but not in tests. `refuse` here reports a bad level.",
    ),
    ("on_command(name, args)", "Runs for each command that is played."),
    (
        "on_tick()",
        "Takes the place of the usual tick, so it calls `tick_entities()` and the other parts itself.",
    ),
    (
        "on_change(entity, field, value)",
        "Runs before a watched field changes, and returns the value to store.",
    ),
    ("commands()", "Returns the commands, as maps such as `#{ name: \"left\", keys: [\"a\"] }`."),
    ("uses_left(name)", "Returns how often a command can still be played, or nothing for no limit."),
    ("legal_commands()", "Returns every command that can be played now, for `solve` and hints."),
    ("status()", "Returns short texts for the top bar."),
    ("marks()", "Returns maps to draw behind the entities, each with `x`, `y` and the keys of a `look()`."),
    ("describe()", "Returns the board as lines of text."),
    ("observe()", "Returns what grading compares after each command and tick."),
    ("random_board(kind)", "Returns the calls that set up a board for grading a script of that kind."),
];

pub const GAME_SETTINGS: &[(&str, &str)] = &[
    ("BOARD", "`\"grid\"`, `\"hex\"` or `\"space\"`."),
    ("WIDTH", "The board's width, unless a level's rows give it."),
    ("HEIGHT", "The board's height, unless a level's rows give it."),
    ("TICKS_PER_SECOND", "Makes the game real-time."),
    ("ROLES", "The roles that kinds can take, each with its hooks, fields and settings."),
    ("SPAWN", "The spawn rules that run, unless the level lists its own."),
    ("LEGEND", "What each character of a level's rows stands for."),
    ("CELL", "`[width, height]` of a cell in pixels, for sprites."),
];
