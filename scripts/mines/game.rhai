//! Open every cell that has no mine.
//! A number counts the mines in the eight cells around it. Flag the mines to keep track.
//! On a random board, the first cell that you open is safe.

const WIDTH = 9;
const HEIGHT = 9;
const RULER = true;
const BACKGROUND = "#1c2230";
const LEGEND = #{ "*": #{ kind: "cell", mine: true }, ".": #{ kind: "cell" } };

/// How many mines a random board has.
const MINES = 10;
/// The script that lays them.
const LAYER = "anywhere";

const ROLES = #{
    layer: #{
        help: "`lay_mines` sets `mine` in `amount` of the `cells`, when the first cell is opened. One given with `--with` replaces the level's.",
        hooks: ["lay_mines(cells, amount)"],
        entities: false,
    },
};

let layer = LAYER;
/// The mines that wait for the first `open`.
let to_lay = 0;

fn on_start() {
    // A level that places no cells is a random board.
    if count("cell") == 0 {
        if type_of(MINES) != "i64" || MINES < 0 || MINES >= width() * height() {
            refuse("`mines` must be a whole number from 0 to " + (width() * height() - 1));
        }
        if LAYER !in kinds("layer") {
            refuse("there is no mine layer `" + LAYER + "`: " + suggest(LAYER, kinds("layer")));
        }
        this.to_lay = MINES;
    }
    if !misplaced("cell").is_empty() {
        refuse("this level has two cells in one place");
    }
    if origin(chosen("layer")) == "with" && origin("game") != "with" {
        this.layer = chosen("layer");
    }
    fill_gaps();
    count_mines();
}

fn commands() {
    [
        #{ name: "open", takes: ["cell"], keys: ["space", "enter"], mouse: "left", help: "Open a cell" },
        #{ name: "flag", takes: ["cell"], keys: ["f"], mouse: "right", help: "Put a flag on or off" },
        #{ name: "chord", takes: ["cell"], keys: ["c"], mouse: "middle", help: "Open round a flagged number" },
    ]
}

fn on_command(name, args) {
    let cell = cell_at(args[0], args[1]);
    let reason = why_not(name, cell);
    if reason != () {
        refuse(reason);
    }
    sound(if name == "flag" { "bounce" } else { "click" });
    if name == "flag" {
        cell.flag = !cell.flag;
        return;
    }
    if this.to_lay > 0 {
        this.lay_round(cell);
    }
    for target in if name == "open" { [cell] } else { cell.around() } {
        uncover(target);
    }
    if is_cleared() {
        win();
    }
}

private fn is_cleared() {
    for cell in all("cell") {
        if !cell.open && !cell.mine {
            return false;
        }
    }
    true
}

// The reason to refuse a command, or nothing.
private fn why_not(name, cell) {
    if name != "chord" {
        if cell.open {
            "that cell is already open"
        } else if name == "open" && cell.flag {
            "that cell has a flag: take it off first"
        }
    } else if !cell.open {
        "a chord needs an open number"
    } else if flags_in(cell.around()) != cell.count {
        `that is a ${cell.count}, but the flags around it come to ${flags_in(cell.around())}`
    } else if !any_to_open(cell.around()) {
        "there is nothing left to open around that cell"
    }
}

// Keeps the first cell clear, and those around it too if there is room.
private fn lay_round(first) {
    let spared = if count("cell") - first.around().len() > this.to_lay { 1 } else { 0 };
    let allowed = [];
    for cell in cells() {
        if abs(cell.x - first.x) > spared || abs(cell.y - first.y) > spared {
            allowed.push(cell);
        }
    }
    trigger(this.layer, "lay_mines", [allowed, this.to_lay]);
    if first.mine {
        blame(this.layer, "it laid a mine in the first cell opened, which is not one of its `cells`");
    }
    this.to_lay = 0;
    count_mines();
}

private fn uncover(cell) {
    if cell.open || cell.flag {
        return;
    }
    show_cell(cell);
    if cell.mine {
        show_burst(cell.x, cell.y, "orange");
        sound("boom");
        lose();
    } else if cell.count == 0 {
        for zero in flood_around([cell], #{ count: 0, open: false, flag: false }) {
            for other in zero.around() {
                if !other.open && !other.flag {
                    show_cell(other);
                }
            }
        }
    }
}

private fn show_cell(cell) {
    cell.open = true;
    add_score(if cell.mine { 0 } else { 1 });
}

private fn fill_gaps() {
    for place in empty_cells() {
        add("cell", #{ x: place[0], y: place[1] });
    }
}

private fn count_mines() {
    for cell in cells() {
        cell.count = 0;
    }
    for cell in mines() {
        for other in cell.around() {
            other.count += 1;
        }
    }
}

private fn any_to_open(cells) {
    for cell in cells {
        if !cell.open && !cell.flag {
            return true;
        }
    }
    false
}

private fn flags_in(cells) {
    let flags = 0;
    for cell in cells {
        if cell.flag {
            flags += 1;
        }
    }
    flags
}

fn legal_commands() {
    let legal = [];
    for cell in cells() {
        for name in ["open", "flag", "chord"] {
            if why_not(name, cell) == () {
                legal.push(`${name} ${cell.x} ${cell.y}`);
            }
        }
    }
    legal
}

// A search would see the mines, so the hint reasons from the open numbers, as a player does.
fn player_hint() {
    let numbers = cells().filter(|cell| cell.open && cell.count > 0);
    let known = #{};
    for number in numbers {
        let closed = number.around().filter(|cell| !cell.open);
        if closed.len() == number.count {
            for cell in closed {
                known[`${cell.id}`] = true;
            }
        }
    }
    for number in numbers {
        let closed = number.around().filter(|cell| !cell.open);
        let safe = closed.filter(|cell| `${cell.id}` !in known);
        if !safe.is_empty() && closed.len() - safe.len() == number.count {
            let verb = if safe[0].flag { "flag" } else { "open" };
            let reason = `That cell is safe: the ${number.count} at ${number.x} ${number.y} has its mines elsewhere.`;
            return [`${verb} ${safe[0].x} ${safe[0].y}`, reason];
        }
    }
    if state("game").to_lay > 0 {
        return [`open ${width() / 2} ${height() / 2}`, "The first cell that you open is safe."];
    }
    "No single number shows a safe cell. Compare numbers that are side by side, or guess."
}

fn status() {
    [`Mines ${mines().len() + state("game").to_lay}`, `Flags ${flags_in(cells())}`]
}

/// Every cell, in reading order.
fn cells() {
    reading_order(all("cell"))
}

/// The cells that have a mine, in reading order.
fn mines() {
    let mines = [];
    for cell in cells() {
        if cell.mine {
            mines.push(cell);
        }
    }
    mines
}

/// The cell in a column and a row, or `()` off the board.
fn cell_at(x, y) {
    at(x, y, "cell")
}
