//! Turn the rocket and shoot the asteroids.

const BOARD = "space";
const WIDTH = 600;
const HEIGHT = 600;
const TICKS_PER_SECOND = 10;
const SPAWN = ["drift"];

/// Degrees for each `left` or `right`.
const TURN = 10;
/// Points for each hit.
const POINTS = 10;
/// Whether the rocket can thrust, and can be hit.
const SURVIVAL = false;
/// In survival, the crashes that lose the game.
const LIVES = 3;
/// Ticks for which the rocket cannot be hit after it appears.
const SAFE_TICKS = 30;

const ROLES = #{
    asteroid: #{
        help: "`on_hit` runs when a bullet reaches it. The game removes the bullet.",
        hooks: ["on_hit(bullet)"],
        settings: #{ EDGE: "wrap", COLOR: "gray" },
    },
};

let lives = LIVES;
let safe_until = 0;

fn on_start() {
    if count("rocket") == 0 {
        add("rocket", #{ x: width() / 2.0, y: height() / 2.0 });
    }
}

fn commands() {
    let list = [
        #{ name: "left", keys: ["left", "a"], hold: true, help: "Turn left" },
        #{ name: "right", keys: ["right", "d"], hold: true, help: "Turn right" },
        #{ name: "fire", keys: ["space"], mouse: "left", hold: true, help: "Fire" },
        #{ name: "aim", takes: ["point"], mouse: "move", help: "Turn towards a point" },
    ];
    if SURVIVAL {
        list.push(#{ name: "thrust", keys: ["up", "w"], mouse: "right", hold: true, help: "Speed up" });
    }
    list
}

fn on_command(name, args) {
    let rocket = rocket();
    if rocket == () {
        refuse("the rocket has gone");
    }
    switch name {
        "left" => rocket.angle += TURN,
        "right" => rocket.angle -= TURN,
        "aim" => rocket.angle = atan(rocket.y - args[1], args[0] - rocket.x).to_degrees().round().to_int(),
        _ => trigger(rocket, name, []),
    }
}

fn on_tick() {
    tick_entities();
    move_all();
    for hit in hits("bullet", "asteroid") {
        let bullet = hit[0];
        let asteroid = hit[1];
        if bullet.exists() && asteroid.exists() {
            show_burst(asteroid.x, asteroid.y, setting(asteroid, "COLOR"));
            trigger(asteroid, "on_hit", [bullet]);
            bullet.remove();
            add_score(POINTS);
        }
    }
    if SURVIVAL && now() >= this.safe_until && !hits("rocket", "asteroid").is_empty() {
        this.crash(rocket());
    }
    apply_edges();
    run_spawn_rules();
}

private fn crash(rocket) {
    show_burst(rocket.x, rocket.y, "orange");
    rocket.remove();
    this.lives -= 1;
    if this.lives <= 0 {
        lose();
    } else {
        this.safe_until = now() + SAFE_TICKS;
        this.on_start();
    }
}

fn legal_commands() {
    ["left", "right", "fire", "wait"] + if SURVIVAL { ["thrust"] } else { [] }
}

fn status() {
    if SURVIVAL { [`Wave ${state("waves").wave}`, `Lives ${state("game").lives}`] }
}

/// The player's rocket.
fn rocket() {
    all("rocket").get(0)
}

/// Every asteroid, oldest first.
fn asteroids() {
    all("asteroid")
}

/// The `[dx, dy]` of a distance in a direction: 0 degrees is right and 90 is up.
fn heading(degrees, distance) {
    let angle = degrees.to_radians();
    // Rounded, so that straight up has a `dx` of exactly 0.
    [round(cos(angle) * distance * 1e12) / 1e12, round(-sin(angle) * distance * 1e12) / 1e12]
}
