//! Swap two neighbours to make a line of three, and reach the goal before the moves run out.
//! Four in a line leave a sweet that clears a row or a column. An L or a T leaves one that
//! clears 3 by 3, and five leave one that clears a colour. Put it in a line to set it off.

const WIDTH = 9;
const HEIGHT = 9;
const CELL = [7, 4];
const RULER = true;
const BACKGROUND = "#2a1b3d";
/// In a level's rows, a dot is a sweet of any colour.
const LEGEND = #{
    r: #{ kind: "sweet", color: "red" },
    o: #{ kind: "sweet", color: "orange" },
    y: #{ kind: "sweet", color: "yellow" },
    g: #{ kind: "sweet", color: "green" },
    b: #{ kind: "sweet", color: "blue" },
    p: #{ kind: "sweet", color: "purple" },
    x: #{ kind: "wafer" },
    ".": (),
};

/// The score that wins.
const GOAL = 1000;
/// How many swaps the player can make.
const MOVES = 20;
/// How many colours there are, from 4 to 6.
const COLORS = 6;
/// Points for a sweet in the first round of a move. The second round pays double, and so on.
const POINTS = 10;
/// The matches that leave a special sweet, best first.
const MATCHES = ["five", "corner", "four across", "four down"];

const ROLES = #{
    special: #{
        help: "`on_crush` runs when a sweet with this special is crushed. `MATCH` says what earns it: \"four across\", \"four down\", \"corner\" or \"five\". Its `SPRITE` is painted on the sweet, and its `GLYPH` stands at each side. One given with `--with` is also on the board from the start.",
        hooks: ["on_crush(sweet)"],
        entities: false,
        settings: #{ MATCH: "four across", GLYPH: "!", SPRITE: [".....", ".www.", "....."] },
    },
};

let moves = MOVES;
let round = 1;
/// Whether new sweets enter, and the board is reshuffled.
let refills = true;

fn on_start() {
    if COLORS !in [4, 5, 6] {
        refuse("`colors` must be 4, 5 or 6");
    }
    if MOVES < 1 {
        refuse("`moves` must be 1 or more");
    }
    for place in empty_cells() {
        add("sweet", #{ x: place[0], y: place[1] });
    }
    if !misplaced("sweet").is_empty() || !make_playable() {
        refuse("this level has no room for a move, or has two sweets in one cell");
    }
    let places = shuffled(sweets());
    for special in kinds("special") {
        if origin(special) == "with" && origin("game") != "with" && !places.is_empty() {
            let sweet = places.pop();
            sweet.special = special;
        }
    }
}

fn commands() {
    [#{ name: "swap", takes: ["cell", "cell"], keys: ["space", "enter"], mouse: "left", help: "Swap two neighbours" }]
}

fn on_command(name, args) {
    let first = sweet_at(args[0], args[1]);
    let second = sweet_at(args[2], args[3]);
    if first == () || second == () {
        refuse("only sweets can be swapped");
    } else if second !in first.neighbors() {
        refuse("those two are not neighbours");
    } else if !makes_a_line(first, second) {
        refuse("that swap makes no line of three");
    }
    exchange(first, second);
    this.moves -= 1;
    this.cascade([second, first]);
    if score() >= GOAL {
        win();
    } else if this.moves <= 0 {
        lose();
    } else if this.refills && swaps(1).is_empty() {
        show_text(width() / 2, height() / 2, "No moves left: reshuffling", "white");
        reshuffle();
        if !make_playable() {
            lose();
        }
    }
}

// Clears lines and lets the sweets fall, round after round, until no line stands.
private fn cascade(moved) {
    this.round = 1;
    while !lines(sweets()).is_empty() {
        show_step();
        let matched = [];
        for line in lines(sweets()) {
            matched += line;
        }
        let prizes = prizes(moved.filter(|sweet| sweet.exists()) + matched);
        let before = score();
        for sweet in matched {
            sweet.crush();
        }
        show_text(matched[1].x, matched[1].y, `+${score() - before}`, "white");
        sound(if prizes.is_empty() { "pop" } else { "power" });
        for prize in prizes {
            add("sweet", prize);
        }
        if this.refills {
            refill(["sweet"]);
        }
        show_step();
        fall("sweet");
        this.round += 1;
    }
    this.round = 1;
    show_step();
}

// The fields of the special sweets that these sweets' lines earn. A line earns at most one.
private fn prizes(sweets) {
    let prizes = [];
    let used = [];
    for name in MATCHES {
        for sweet in sweets {
            if match_at(sweet) != name || sweet in used {
                continue;
            }
            let specials = kinds("special").filter(|special| match_of(special) == name);
            if !specials.is_empty() {
                // Specials that share a match take turns.
                let special = specials[now() % specials.len()];
                prizes.push(#{ x: sweet.x, y: sweet.y, color: sweet.color, special: special });
                for line in lines([sweet]) {
                    used += line;
                }
            }
        }
    }
    prizes
}

private fn match_of(special) {
    let name = setting(special, "MATCH");
    if name !in MATCHES {
        blame(special, "`MATCH` cannot be `" + name + "`: " + suggest(`${name}`, MATCHES));
    }
    name
}

private fn match_at(sweet) {
    let fours = runs([sweet], "color", 4);
    if !runs([sweet], "color", 5).is_empty() {
        "five"
    } else if lines([sweet]).len() == 2 {
        "corner"
    } else if !fours.is_empty() {
        if fours[0][0].y == fours[0][1].y { "four across" } else { "four down" }
    }
}

private fn lines(sweets) {
    runs(sweets, "color", 3)
}

private fn exchange(first, second) {
    let place = [first.x, first.y];
    first.x = second.x;
    first.y = second.y;
    second.x = place[0];
    second.y = place[1];
}

private fn makes_a_line(first, second) {
    exchange(first, second);
    let found = lines([first, second]);
    exchange(first, second);
    !found.is_empty()
}

// The swaps that make a line, as commands. It stops looking once it has enough.
private fn swaps(enough) {
    let found = [];
    for sweet in sweets() {
        for other in [sweet_at(sweet.x + 1, sweet.y), sweet_at(sweet.x, sweet.y + 1)] {
            if other != () && makes_a_line(sweet, other) {
                found.push(`swap ${sweet.x} ${sweet.y} ${other.x} ${other.y}`);
            }
        }
        if found.len() >= enough {
            break;
        }
    }
    found
}

private fn reshuffle() {
    let sweets = sweets();
    for (other, index) in shuffled(sweets) {
        exchange(sweets[index], other);
    }
}

// Leaves a board with a move and no line. Returns false if it cannot.
private fn make_playable() {
    for attempt in 0..500 {
        let lines = lines(sweets());
        for line in lines {
            let sweet = pick(line);
            sweet.color = pick(colors());
        }
        if lines.is_empty() {
            if !swaps(1).is_empty() {
                return true;
            }
            reshuffle();
            // Some handfuls of colours make no move in any order.
            for sweet in shuffled(sweets()).extract(0, attempt / 10) {
                sweet.color = pick(colors());
            }
        }
    }
    false
}

fn legal_commands() {
    swaps(2 * count("sweet"))
}

fn status() {
    [`Goal ${GOAL}`, `Moves ${state("game").moves}`]
}

// A special's glyph stands at each side of its sweet.
fn marks() {
    let marks = [];
    for sweet in special_sweets() {
        for side in [-0.42, 0.42] {
            marks.push(#{ x: sweet.x + side, y: sweet.y, glyph: setting(sweet.special, "GLYPH"), art: "glint" });
        }
    }
    marks
}

fn describe() {
    let lines = ["  "];
    for x in 0..width() {
        lines[0] += ` ${x % 10}`;
    }
    for (row, y) in rows() {
        lines.push(if y < 10 { ` ${y}` } else { `${y}` });
        for letter in row {
            lines[-1] += ` ${letter}`;
        }
    }
    lines + specials()
}

private fn specials() {
    special_sweets().map(|sweet| `${sweet.x} ${sweet.y}: ${sweet.special}`)
}

private fn special_sweets() {
    let found = [];
    for sweet in sweets() {
        if sweet.special != () {
            found.push(sweet);
        }
    }
    found
}

/// Every sweet, in reading order.
fn sweets() {
    reading_order(all("sweet"))
}

/// The sweet in a column and a row, or `()`.
fn sweet_at(x, y) {
    at(x, y, "sweet")
}

/// The names of the colours in play.
fn colors() {
    ["red", "yellow", "green", "blue", "purple", "orange"].extract(0, COLORS)
}

/// Clears a sweet, scores it and sets off its special. It does nothing on `()`, on a wafer or on one that has gone.
fn crush() {
    if this.exists() && this.kind == "sweet" {
        this.remove();
        add_score(POINTS * state("game").round);
        show_burst(this.x, this.y, this.color);
        if this.special != () {
            trigger(this.special, "on_crush", [this]);
        }
    }
}

/// The board in the letters that `given` takes. A special sweet is a capital.
fn rows() {
    let rows = [];
    for y in 0..height() {
        let row = "";
        for x in 0..width() {
            let sweet = sweet_at(x, y);
            let letter = if sweet != () { sweet.color[0] } else if at(x, y) != () { 'x' } else { '.' };
            row += if sweet?.special != () { letter.to_upper() } else { letter };
        }
        rows.push(row);
    }
    rows
}
