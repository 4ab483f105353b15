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
/// How often the rocket can be hurt before the game is lost.
const LIVES = 3;
/// Ticks for which the rocket cannot be hit after it appears.
const SAFE_TICKS = 30;

const ROLES = #{
    asteroid: #{
        help: "`on_hit` runs when a bullet reaches it. The game removes the bullet.",
        hooks: ["on_hit(bullet)"],
        settings: #{ EDGE: "wrap", COLOR: "gray" },
    },
    rocket_weapon: #{
        help: "Its name is a command, and `KEY` is its key. `on_fire_weapon` may add bullets, or call `hit_asteroid`.",
        hooks: ["on_fire_weapon(rocket)"],
        entities: false,
        settings: #{ KEY: "e" },
    },
    rocket_hazard: #{
        help: "`on_touch_rocket` runs when it meets the rocket, and may call `hurt_rocket`. Bullets pass through one with no `on_bullet_strike`.",
        hooks: ["on_touch_rocket(rocket)", "on_bullet_strike(bullet)"],
        settings: #{ EDGE: "wrap", COLOR: "red" },
    },
};

let lives = LIVES;
let safe_until = 0;

fn on_start() {
    add_missing_rocket();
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
    for weapon in kinds("rocket_weapon") {
        list.push(#{ name: weapon, keys: [setting(weapon, "KEY")], hold: true });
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
        "aim" => rocket.angle = rocket.angle_to(args).round().to_int(),
        _ => if name in kinds("rocket_weapon") {
            trigger(name, "on_fire_weapon", [rocket]);
        } else {
            trigger(rocket, name, []);
        },
    }
}

fn on_tick() {
    tick_entities();
    move_all();
    for hit in hits("bullet", "asteroid") {
        if hit[0].exists() && hit[1].exists() {
            hit_asteroid(hit[1], hit[0]);
        }
    }
    if count("rocket_hazard") > 0 {
        meet_hazards();
    }
    if SURVIVAL && !hits("rocket", "asteroid").is_empty() {
        hurt_rocket();
    }
    apply_edges();
    run_spawn_rules();
}

private fn meet_hazards() {
    for hit in contacts("bullet", "rocket_hazard") {
        if hit.a.exists() && hit.b.exists() && defines(hit.b, "on_bullet_strike", 1) {
            trigger(hit.b, "on_bullet_strike", [hit.a]);
            hit.a.remove();
        }
    }
    for hit in contacts("rocket", "rocket_hazard") {
        if hit.a.exists() && hit.b.exists() {
            trigger(hit.b, "on_touch_rocket", [hit.a]);
        }
    }
}

private fn add_missing_rocket() {
    if count("rocket") == 0 {
        add("rocket", #{ x: width() / 2.0, y: height() / 2.0 });
    }
}

fn legal_commands() {
    ["left", "right", "fire", "wait"] + kinds("rocket_weapon") + if SURVIVAL { ["thrust"] } else { [] }
}

fn status() {
    let lives = state("game").lives;
    if SURVIVAL {
        [`Wave ${state("waves").wave}`, `Lives ${lives}`]
    } else if lives < LIVES || count("rocket_hazard") > 0 {
        [`Lives ${lives}`]
    }
}

/// Runs an asteroid's `on_hit`, removes the bullet and scores. The bullet can be any entity.
fn hit_asteroid(asteroid, bullet) {
    show_burst(asteroid.x, asteroid.y, setting(asteroid, "COLOR"));
    sound("hit");
    trigger(asteroid, "on_hit", [bullet]);
    bullet.remove();
    add_score(POINTS);
}

/// The same for a weapon that fires no bullet, such as a beam.
fn hit_asteroid(asteroid) {
    hit_asteroid(asteroid, add("bullet", #{ x: asteroid.x, y: asteroid.y }));
}

/// Takes a life, in any level. It does nothing while a new rocket is still safe.
fn hurt_rocket() {
    let game = state("game");
    let rocket = rocket();
    if rocket == () || now() < game.safe_until {
        return;
    }
    show_burst(rocket.x, rocket.y, "orange");
    sound("boom");
    rocket.remove();
    game.lives -= 1;
    if game.lives <= 0 {
        lose();
    } else {
        game.safe_until = now() + SAFE_TICKS;
        add_missing_rocket();
    }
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
