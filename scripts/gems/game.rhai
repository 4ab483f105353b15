//! Tap groups of three or more gems, and reach the goal before time runs out.
//! A larger group scores more for each gem. A quick run of clears earns a power gem: tap it.

const WIDTH = 10;
const HEIGHT = 9;
const TICKS_PER_SECOND = 10;
const CELL = [6, 4];
const RULER = true;
const BACKGROUND = "#101a2b";
/// In a level's rows, a dot is a gem of any colour.
const LEGEND = #{
    r: #{ kind: "ruby" },
    e: #{ kind: "emerald" },
    s: #{ kind: "sapphire" },
    t: #{ kind: "topaz" },
    a: #{ kind: "amethyst" },
    x: #{ kind: "rock" },
    ".": (),
};

/// How long a game lasts.
const SECONDS = 60;
/// The score that wins, when time runs out.
const GOAL = 2400;
/// Each gem in a group of n scores n times this.
const POINTS = 5;
/// Points for each gem that a power gem shatters.
const POWER_POINTS = 20;
/// The clears in a quick run that earn a power gem.
const STREAK = 5;
/// The longest pause in a quick run, in ticks.
const QUICK_TICKS = 25;
/// Colours to leave out.
const WITHOUT = [];

const ROLES = #{
    gem: #{
        help: "A gem with `on_tap` is a power gem, which a quick run earns. One without is a colour. A power gem given with `--with` is also on the board from the start.",
        hooks: ["on_tap()"],
        settings: #{ SPRITE: ["+...+", ".#w#.", "#...#"] },
    },
};

let streak = 0;
let last_clear = 0;
/// Whether new gems enter, and the board is dealt again when it has no group.
let refills = true;

fn on_start() {
    for name in WITHOUT {
        if name !in kinds("gem") {
            refuse("there is no gem `" + name + "`: " + suggest(`${name}`, kinds("gem")));
        }
    }
    if colors().is_empty() {
        refuse("`without` leaves no colour to play with");
    }
    refill(colors());
    fall("gem");
    if !misplaced("gem").is_empty() || !make_playable() {
        refuse("this level has no room for a group, or has two gems in one cell");
    }
    for (kind, index) in powers().filter(|kind| origin(kind) == "with" && origin("game") != "with") {
        let gem = gems()[index % count("gem")];
        put(kind, gem.x, gem.y);
    }
}

fn commands() {
    [#{ name: "tap", takes: ["cell"], keys: ["space", "enter"], mouse: "left", help: "Clear a group" }]
}

fn on_command(name, args) {
    let gem = gem_at(args[0], args[1]);
    if gem == () {
        refuse("there is no gem there");
    } else if !can_tap(gem) {
        refuse(`a group needs three gems, and that one has ${group_of(gem).len()}`);
    }
    let before = score();
    sound(if is_power(gem) { "power" } else { "coin" });
    if is_power(gem) {
        gem.shatter();
    } else {
        this.clear_group(gem);
    }
    show_text(gem.x, gem.y, `+${score() - before}`, "white");
    if this.refills {
        refill(colors());
    }
    show_step();
    fall("gem");
    if this.refills && !make_playable() {
        lose();
    }
}

private fn clear_group(tapped) {
    let group = group_of(tapped);
    for gem in group {
        gem.remove();
        show_burst(gem.x, gem.y, setting(gem, "COLOR"));
        add_score(POINTS * group.len());
    }
    this.streak += 1;
    this.last_clear = now();
    if this.streak >= STREAK && !powers().is_empty() {
        this.streak = 0;
        put(pick(powers()), tapped.x, tapped.y);
    }
}

fn on_tick() {
    tick_entities();
    run_spawn_rules();
    if now() - this.last_clear > QUICK_TICKS {
        this.streak = 0;
    }
    if now() >= SECONDS * TICKS_PER_SECOND {
        if score() >= GOAL { win() } else { lose() }
    }
}

// Deals new gems until there is something to tap. Returns false if there never is.
private fn make_playable() {
    for attempt in 0..500 {
        if all("gem").some(|gem| can_tap(gem)) {
            return true;
        }
        for gem in all("gem") {
            gem.remove();
        }
        refill(colors());
        fall("gem");
    }
    false
}

private fn can_tap(gem) {
    is_power(gem) || group_of(gem).len() >= 3
}

private fn is_power(gem) {
    defines(gem, "on_tap", 0)
}

private fn powers() {
    kinds("gem").filter(|kind| is_power(kind))
}

fn legal_commands() {
    let legal = [];
    for gem in gems() {
        if can_tap(gem) {
            legal.push(`tap ${gem.x} ${gem.y}`);
        }
    }
    legal + ["wait"]
}

fn status() {
    [`Goal ${GOAL}`, `Time ${SECONDS - now() / TICKS_PER_SECOND}`, `Run ${state("game").streak}/${STREAK}`]
}

/// Every gem, in reading order.
fn gems() {
    reading_order(all("gem"))
}

/// The gem in a column and a row, or `()`.
fn gem_at(x, y) {
    at(x, y, "gem")
}

/// A gem and all those of its kind that are joined to it.
fn group_of(gem) {
    flood([gem], #{ kind: gem.kind })
}

/// The names of the ordinary gems in play.
fn colors() {
    kinds("gem").filter(|kind| !is_power(kind) && kind !in WITHOUT)
}

/// Clears a gem, scores it and sets off its power. It does nothing on `()`, on a rock or on one that has gone.
fn shatter() {
    if this.exists() && this.role == "gem" {
        this.remove();
        add_score(POWER_POINTS);
        show_burst(this.x, this.y, setting(this, "COLOR"));
        trigger(this, "on_tap", []);
    }
}

/// Puts a gem of a kind in a cell, in place of any gem there, and returns it.
fn put(kind, x, y) {
    gem_at(x, y)?.remove();
    add(kind, #{ x: x, y: y })
}
