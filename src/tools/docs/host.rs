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
        "Returns a map that changes how this one entity is drawn: `glyph`, `color`, `background`, `sprite`, `shape`, `angle`, `label`. It cannot change the game.",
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
        "Rows of pixels, such as `[\".#.\", \"###\"]`. `.` is clear, `#` is `COLOR`, `+` is lighter and `-` is darker. The letters are fixed colours: `k` black, `w` white, `s` gray, `r` red, `o` orange, `y` yellow, `g` green, `c` cyan, `b` blue, `v` purple, `m` magenta, `p` pink, `n` brown.",
    ),
    ("BACKGROUND", "A colour that fills its cell."),
    (
        "SHAPE",
        "In open space, the corners of an outline in place of a circle, such as `[[2, 0], [-1, 1], [-1, -1]]`. They are in radii, with the front to the right.",
    ),
    ("EDGE", "What happens at the board's edge: `\"wrap\"`, `\"bounce\"`, `\"remove\"` or `\"none\"`."),
    ("EVERY", "For a spawn rule, the ticks between runs. The default is 1."),
    ("ROLE", "The role of a file that defines none of that role's hooks."),
    ("ALIASES", "Other names for the kind, such as `[\"grey\"]`."),
    ("API", "The version of the script interface that the file needs. The default is 1, which is this one."),
];
