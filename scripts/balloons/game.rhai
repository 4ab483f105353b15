//! Balloons rise and spikes fall. Where they meet, both pop.

const WIDTH = 20;
const HEIGHT = 10;
const TICKS_PER_SECOND = 3;
const SPAWN = ["scatter"];
const CELL = [4, 4];
const BACKGROUND = "#1b2f4e";
const BORDER = "#";
const EMPTY = " ";

/// Whether the player steers and drops the spikes.
const ARCADE = false;
/// In the arcade, the score that wins.
const GOAL = 30;
/// In the arcade, how many escaped balloons lose the game.
const LIVES = 10;

const ROLES = #{
    rule: #{
        help: "`on_frame` does the rising, falling and popping. One given with `--with` replaces the stock rule.",
        hooks: ["on_frame()"],
        entities: false,
    },
};

let lives = LIVES;

fn on_start() {
    if ARCADE {
        add("dropper", #{ x: width() / 2, y: 0 });
    }
}

fn commands() {
    if !ARCADE {
        return [];
    }
    [
        #{ name: "left", keys: ["left", "a"], help: "Move left" },
        #{ name: "right", keys: ["right", "d"], help: "Move right" },
        #{ name: "drop", keys: ["space", "down", "s"], mouse: "left", help: "Drop a spike" },
        #{ name: "aim", takes: ["cell"], mouse: "move", help: "Move to a column" },
    ]
}

fn on_command(name, args) {
    let dropper = all("dropper")[0];
    switch name {
        "left" => dropper.steer(dropper.x - 1),
        "right" => dropper.steer(dropper.x + 1),
        "aim" => dropper.steer(args[0]),
        "drop" => {
            if at(dropper.x, 1, "spike") != () {
                refuse("a spike is already there");
            }
            add("spike", #{ x: dropper.x, y: 1 });
            sound("shoot");
        }
    }
}

private fn steer(column) {
    this.x = column.max(1).min(width() - 2);
}

fn on_tick() {
    tick_entities();
    let before = count("balloon");
    // With no working rule, this names the stock one, so that its error is shown.
    trigger(chosen("rule") ?? "frame", "on_frame", []);
    if ARCADE {
        let escaped = before - count("balloon") - count("pop");
        this.lives = max(0, this.lives - escaped);
        if score() >= GOAL {
            win();
        } else if this.lives == 0 {
            lose();
        }
    }
    run_spawn_rules();
}

fn legal_commands() {
    if !ARCADE {
        return ["wait"];
    }
    let can_drop = at(all("dropper")[0].x, 1, "spike") == ();
    ["left", "right", "wait"] + if can_drop { ["drop"] } else { [] }
}

fn status() {
    if ARCADE { [`Goal ${GOAL}`, `Lives ${state("game").lives}`] }
}
