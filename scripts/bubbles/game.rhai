//! Shoot bubbles to clear the top row before your shots run out.
//! Three or more of a kind pop, and whatever no longer hangs from the top drops.
//! Shots bank off the walls. Three popping shots in a row earn a fire bubble.

const BOARD = "hex";
const WIDTH = 11;
const HEIGHT = 10;
const CELL = [6, 4];
const BACKGROUND = "#10281f";
const EMPTY = " ";
const LEGEND = #{
    r: #{ kind: "cherry" },
    y: #{ kind: "lemon" },
    g: #{ kind: "lime" },
    b: #{ kind: "berry" },
    p: #{ kind: "plum" },
    ".": (),
};

/// How many bubbles the player can fire.
const SHOTS = 35;
/// The rows of random bubbles in a level that draws none.
const RANDOM_ROWS = 4;
/// The popping shots in a row that earn a special bubble.
const STREAK = 3;
/// Points for a bubble that pops. One that drops scores double.
const POINTS = 10;
/// Degrees for each `left` or `right`.
const TURN = 3;
/// The lowest aim, in degrees above the floor.
const LOWEST_AIM = 12;

const ROLES = #{
    bubble: #{
        help: "A bubble with `on_land` is a special, which a run of popping shots earns. The hook runs when it sticks. One without is a colour. A bubble given with `--with` is also the first to be fired.",
        hooks: ["on_land()"],
        settings: #{ SPRITE: ["#...#", ".www.", ".www.", "#...#"] },
    },
};

let shots = SHOTS;
let streak = 0;

fn on_start() {
    if SHOTS < 1 || RANDOM_ROWS < 1 {
        refuse("`shots` and `rows` must be 1 or more");
    }
    if count("bubble") == 0 {
        resize_board(width(), RANDOM_ROWS);
        let colors = kinds("bubble").filter(|kind| !is_special(kind));
        for place in empty_cells() {
            // Half of them copy the one before, which makes groups.
            let before = bubble_at(place[0] - 1, place[1]);
            let kind = if before != () && random(0, 1) == 0 { before.kind } else { pick(colors) };
            put(kind, place[0], place[1]);
        }
    }
    for bubble in loose() + misplaced("bubble") {
        refuse(`the bubble at ${bubble.x} ${bubble.y} must hang from the top, in a cell of its own`);
    }
    let lowest = bubbles()[-1].y;
    resize_board(width(), max(HEIGHT, lowest + 4));
    add_launcher(kinds("bubble").filter(|kind| origin(kind) == "with" && origin("game") != "with"));
}

fn commands() {
    [
        #{ name: "left", keys: ["left", "a"], free: true, help: "Aim left" },
        #{ name: "right", keys: ["right", "d"], free: true, help: "Aim right" },
        #{ name: "fire", keys: ["space", "up", "enter"], mouse: "left", help: "Fire" },
        #{ name: "swap", keys: ["s", "down", "tab"], mouse: "right", free: true, help: "Take the next bubble" },
        #{ name: "aim", takes: ["point"], mouse: "move", free: true, help: "Aim at a point" },
    ]
}

fn on_command(name, args) {
    let launcher = launcher();
    if name != "aim" && name !in legal_commands() {
        refuse(`the launcher turns no further ${name}`);
    }
    switch name {
        "left" => launcher.turn_to(launcher.angle + TURN),
        "right" => launcher.turn_to(launcher.angle - TURN),
        "aim" => launcher.turn_to(angle_to(launcher, args[0], args[1])),
        "swap" => launcher.queue = [launcher.queue[1], launcher.queue[0]] + launcher.queue.extract(2),
        "fire" => this.fire(launcher),
    }
}

private fn turn_to(angle) {
    this.angle = angle.max(LOWEST_AIM).min(180 - LOWEST_AIM);
}

// Odd rows sit half a cell to the right, and rows are a little less than a cell apart.
private fn angle_to(launcher, x, y) {
    let across = x + shift(y) - launcher.x - shift(launcher.y);
    let up = (launcher.y - y) * sqrt(0.75);
    atan(up.max(0.0) + 0.001, across).to_degrees().round().to_int()
}

private fn shift(y) {
    abs(y - 2.0 * round(y / 2.0)) / 2.0
}

private fn fire(launcher) {
    let shot = shot();
    if shot.cells.is_empty() {
        refuse("something is in the way");
    }
    let place = shot.cells[-1];
    let kind = launcher.queue.shift();
    this.shots -= 1;
    sound("shoot");
    show_flight(kind, shot.path + [place]);
    let bubble = put(kind, place[0], place[1]);
    sound("click");
    show_step();
    let before = score();
    let group = flood([bubble], #{ kind: kind });
    if is_special(kind) {
        trigger(bubble, "on_land", []);
    } else if group.len() >= 3 {
        for member in group {
            member.burst();
        }
        this.streak += 1;
    } else {
        this.streak = 0;
    }
    drop_loose();
    if score() > before {
        show_text(place[0], place[1], `+${score() - before}`, "white");
        sound("pop");
    }
    reload(launcher);
    let specials = kinds("bubble").filter(|kind| is_special(kind));
    if this.streak >= STREAK && !specials.is_empty() {
        this.streak = 0;
        launcher.queue.insert(0, pick(specials));
    }
    if count("bubble") == 0 {
        win();
    } else if this.shots <= 0 || bubbles()[-1].y >= launcher.y - 1 {
        lose();
    }
}

// Where a shot would go. It sticks in the last of its cells.
private fn shot() {
    let launcher = launcher();
    ray(launcher.x, launcher.y, launcher.angle, 1000)
}

// The bubbles that do not hang from the top row.
private fn loose() {
    let top = [];
    let loose = #{};
    for bubble in all("bubble") {
        loose[`${bubble.id}`] = bubble;
        if bubble.y == 0 {
            top.push(bubble);
        }
    }
    for bubble in flood(top, #{ role: "bubble" }) {
        loose.remove(`${bubble.id}`);
    }
    reading_order(loose.values())
}

private fn drop_loose() {
    let loose = loose();
    if loose.is_empty() {
        return;
    }
    show_step();
    for bubble in loose {
        // An even number of rows, so that it drops straight down.
        bubble.y += 2 * (height() / 2);
    }
    show_step();
    for bubble in loose {
        bubble.remove();
        add_score(2 * POINTS);
    }
}

private fn add_launcher(queue) {
    for old in all("launcher") {
        old.remove();
    }
    reload(add("launcher", #{ x: width() / 2, y: height() - 1, queue: queue }));
}

// Keeps two bubbles ready. New ones have colours that are still on the board.
private fn reload(launcher) {
    let colors = kinds("bubble").filter(|kind| !is_special(kind) && count(kind) > 0);
    while launcher.queue.len() < 2 {
        launcher.queue.push(if colors.is_empty() { "cherry" } else { pick(colors) });
    }
}

private fn is_special(kind) {
    defines(kind, "on_land", 0)
}

fn legal_commands() {
    let angle = launcher().angle;
    let legal = ["fire", "swap"];
    if angle < 180 - LOWEST_AIM {
        legal.push("left");
    }
    if angle > LOWEST_AIM {
        legal.push("right");
    }
    legal
}

// The aiming line, the cell where the shot would stick, and the next bubble.
fn marks() {
    let launcher = launcher();
    if outcome() != "playing" || launcher.queue.len() < 2 {
        return [];
    }
    let shot = shot();
    let color = setting(launcher.queue[0], "COLOR");
    let marks = [];
    for (point, index) in shot.path {
        if index % 2 == 0 {
            marks.push(#{ x: point[0], y: point[1], color: color, glyph: "•", art: "aim" });
        }
    }
    for place in shot.cells.extract(-1) {
        marks.push(#{ x: place[0], y: place[1], color: color, glyph: "O", art: "landing" });
    }
    marks + [look_of(launcher.queue[1]) + #{ x: launcher.x + 2, y: launcher.y }]
}

fn status() {
    let game = state("game");
    let launcher = launcher();
    let items = [`Shots ${game.shots}`, `Run ${game.streak}/${STREAK}`];
    if outcome() == "playing" {
        items += [`Aim ${launcher.angle}`, `${launcher.queue[0]} then ${launcher.queue.get(1)}`];
    }
    items
}

/// Every bubble on the board, in reading order.
fn bubbles() {
    reading_order(all("bubble"))
}

/// The bubble in a column and a row, or `()`.
fn bubble_at(x, y) {
    at(x, y, "bubble")
}

/// The player's launcher, which has an `angle` and a `queue` of kinds.
fn launcher() {
    all("launcher")[0]
}

/// How a kind of bubble is drawn, as a map for `look` or `marks`.
fn look_of(kind) {
    #{ glyph: setting(kind, "GLYPH"), color: setting(kind, "COLOR"), sprite: setting(kind, "SPRITE"), art: kind }
}

/// Pops a bubble and scores it. It does nothing on `()`, on the launcher or on one that has gone.
fn burst() {
    if this.exists() && this.role == "bubble" {
        this.remove();
        add_score(POINTS);
        show_burst(this.x, this.y, setting(this, "COLOR"));
    }
}

/// Puts a bubble of a kind in a cell, in place of any bubble there, and returns it.
fn put(kind, x, y) {
    bubble_at(x, y)?.remove();
    add(kind, #{ x: x, y: y })
}
