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

fn observe() {
    let powers = gems().filter(|gem| is_power(gem)).map(|gem| `${gem.x} ${gem.y}: ${gem.kind}`);
    #{ rows: rows(), powers: powers, score: score() }
}

fn random_board(kind) {
    let rows = [];
    for y in 0..6 {
        let row = "";
        for x in 0..6 {
            row += pick("resta".to_chars());
        }
        rows.push(row);
    }
    let gem = if kind in kinds("gem") { kind } else { pick(kinds("gem")) };
    let x = random(0, 5);
    let y = random(0, 5);
    let calls = [["given", rows], ["put", gem, x, y]];
    if !is_power(gem) {
        calls.push(["put", gem, x, if y < 3 { y + 1 } else { y - 1 }]);
        calls.push(["put", gem, if x < 3 { x + 1 } else { x - 1 }, y]);
    }
    calls + [["play", `tap ${x} ${y}`]]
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

/// In a test, sets up rows of the letters `resta`, with `x` for a rock and `.` for a gap. No new gems will enter.
fn given(rows) {
    let game = state("game");
    game.refills = false;
    clear_board();
    resize_board(rows[0].len(), rows.len());
    for (row, y) in rows {
        for (letter, x) in row.to_chars() {
            if letter != '.' {
                put(LEGEND[`${letter}`]?.kind ?? `${letter}`, x, y);
            }
        }
    }
}

/// The board in the letters that `given` takes. Any other kind is a `*`.
fn rows() {
    let rows = [];
    for y in 0..height() {
        let row = "";
        for x in 0..width() {
            row += letter_of(at(x, y)?.kind);
        }
        rows.push(row);
    }
    rows
}

private fn letter_of(kind) {
    for letter in LEGEND.keys() {
        if LEGEND[letter]?.kind == kind {
            return letter;
        }
    }
    "*"
}

fn test_a_group_needs_three_that_share_sides() {
    given(["rre", "esr"]);
    expect_refused("tap 0 0");
    expect([rows(), score()], [["rre", "esr"], 0]);
}

fn test_a_larger_group_scores_more_for_each_gem() {
    given(["rrreeee"]);
    play("tap 0 0");
    expect(score(), 3 * 15);
    play("tap 6 0");
    expect(score(), 3 * 15 + 4 * 20);
}

fn test_a_quick_run_earns_a_power_gem() {
    given(["rrreeessstttaaa"]);
    play("tap 0 0; tap 3 0; wait 25; tap 6 0; tap 9 0; tap 13 0");
    expect(rows(), [".............*."]);
}

fn test_a_pause_ends_the_run() {
    given(["rrreeessstttaaa"]);
    play("tap 0 0; tap 3 0; wait 26; tap 6 0; tap 9 0; tap 13 0");
    expect(count("gem"), 0);
}

fn test_there_is_always_something_to_tap() {
    given(["rrr"]);
    this.refills = true;
    play("tap 0 0");
    expect(group_of(gem_at(0, 0)).len(), 3);
}

fn test_the_goal_wins_when_time_runs_out() {
    add_score(GOAL);
    play("wait 599");
    expect(outcome(), "playing");
    play("wait");
    expect(outcome(), "won");
}

fn test_less_than_the_goal_loses() {
    add_score(GOAL - 1);
    play("wait 600");
    expect(outcome(), "lost");
}
