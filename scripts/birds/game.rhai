//! Launch birds at the pigs until none is left.

const CELL = [9, 8];
const BACKGROUND = "#12508c";
const GROUND = "#3f6b2f";
const RULER = true;

/// How many of each bird may fly, as in `#{ red: 2 }`. With none listed, all are unlimited.
const STOCK = #{};

const ROLES = #{
    bird: #{
        help: "`launch(target)` is aimed at a pig, as in `red 2`, or `red 2 1` on a grid. `launch()` is not aimed. A launch may move and add pigs, but must end with each in a slot of its own.",
        hooks: ["launch(target)", "launch()"],
        entities: false,
        settings: #{ SPRITE: ["..--...", ".####..", "###wk#.", "#####oo", "#++++o.", ".++++.."] },
    },
    pig: #{
        help: "`on_damage` runs before its energy falls. It returns the amount to lose, or nothing to lose it all.",
        hooks: ["on_damage(amount)"],
        fields: #{ energy: 1 },
        watch: ["energy"],
        life: "energy",
        label: "♥{energy}",
        settings: #{
            COLOR: "green",
            SPRITE: [".#....#.", ".######.", "#kw##wk#", "##++++##", "##-++-##", ".######."],
        },
    },
};

/// What is left of the stock.
let stock = #{};

fn on_level() {
    if count("pig") == 0 {
        refuse("this level has no pigs");
    }
    for name in STOCK.keys() {
        if name.to_lower() !in birds() {
            refuse("there is no bird `" + name + "`: " + suggest(name, birds()) + " (load your own with `--with`)");
        }
        if type_of(STOCK[name]) != "i64" || STOCK[name] < 0 {
            refuse("the stock of `" + name + "` must be a whole number, 0 or more");
        }
        this.stock[name.to_lower()] = STOCK[name];
    }
    if !misplaced("pig").is_empty() {
        refuse("this level has two pigs in one slot");
    }
}

fn commands() {
    birds().map(|bird| #{
        name: bird,
        takes: if is_aimed(bird) { ["cell"] } else { [] },
        hidden: uses_left(bird) == 0,
    })
}

fn uses_left(bird) {
    let stock = state("game").stock;
    if bird in stock {
        stock[bird]
    } else if !stock.is_empty() && origin(bird) != "with" {
        0
    }
}

fn on_command(bird, aim) {
    if uses_left(bird) == 0 {
        refuse(`there is no ${bird} bird left`);
    }
    if bird in this.stock {
        this.stock[bird] -= 1;
    }
    sound("launch");
    if aim.is_empty() {
        show_flight(bird, [[(width() - 1) / 2.0, (height() - 1) / 2.0]]);
        trigger(bird, "launch", []);
    } else {
        let target = pig_at(aim[0], aim[1]);
        if target == () {
            refuse("there is no pig in that slot");
        }
        show_flight(bird, [aim]);
        trigger(bird, "launch", [target]);
    }
    remove_dead();
    for pig in misplaced("pig") {
        let wrong = if on_board(pig.x, pig.y) { "two pigs in one slot" } else { "a pig off the board" };
        blame(bird, `this launch left ${wrong}, at x ${pig.x}, y ${pig.y}`);
    }
}

fn on_change(pig, field, energy) {
    let lost = pig.energy - energy;
    if lost < 0 {
        show_text(pig.x, pig.y, `+${-lost}`, "green");
        return;
    }
    lost = trigger(pig, "on_damage", [lost]) ?? lost;
    if type_of(lost) != "i64" && type_of(lost) != "f64" {
        blame(pig, "`on_damage` must return a number, or nothing");
    }
    show_text(pig.x, pig.y, if lost == 0 { "blocked" } else { -lost }, "yellow");
    sound(if lost == 0 { "bounce" } else { "hit" });
    if pig.energy <= lost {
        show_burst(pig.x, pig.y, "green");
        sound("pop");
    }
    pig.energy - lost
}

fn on_tick() {
    tick_entities();
    remove_dead();
    run_spawn_rules();
    if count("pig") == 0 {
        win();
    } else if !this.stock.is_empty() && !this.has_a_bird() {
        lose();
    }
}

private fn has_a_bird() {
    for uses in this.stock.values() {
        if uses > 0 {
            return true;
        }
    }
    birds().some(|bird| uses_left(bird) != 0)
}

fn legal_commands() {
    let pigs = pigs();
    let legal = [];
    for bird in kinds("bird") {
        if uses_left(bird) == 0 {
            continue;
        } else if is_aimed(bird) {
            for pig in pigs {
                legal.push(`${bird} ${slot_name(pig)}`);
            }
        } else {
            legal.push(bird);
        }
    }
    legal
}

fn status() {
    [`Pigs ${count("pig")}`, `Launches ${now()}`]
}

fn marks() {
    [#{ launcher: true, color: "brown", art: "slingshot" }]
}

fn describe() {
    let lines = [];
    for pig in pigs() {
        lines.push(`${slot_name(pig)}: ${pig.kind}, energy ${pig.energy}`);
    }
    let stock = state("game").stock;
    if !stock.is_empty() {
        let text = "Stock:";
        for bird in stock.keys() {
            text += ` ${bird} x${stock[bird]}`;
        }
        lines.push(text);
    }
    lines
}

/// The living pigs, in reading order.
fn pigs() {
    reading_order(all("pig"))
}

/// The pig in a slot of the row, or `()` for a gap or a slot off the board.
fn pig_at(x) {
    if height() > 1 {
        throw "this level is a grid, so `pig_at` needs a row too: write `pig_at(x, y)`";
    }
    at(x, 0, "pig")
}

/// The pig in a slot of the grid, or `()`.
fn pig_at(x, y) {
    at(x, y, "pig")
}

/// Lowers a pig's energy. It does nothing on a gap.
fn hit(amount) {
    if this != () {
        this.energy -= amount;
    }
}

private fn birds() {
    kinds("bird") + installed_kinds("bird")
}

private fn is_aimed(bird) {
    defines(bird, "launch", 1)
}

private fn slot_name(pig) {
    if height() == 1 { `${pig.x}` } else { `${pig.x} ${pig.y}` }
}
