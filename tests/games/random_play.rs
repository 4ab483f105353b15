//! Plays 1,000 seeded random commands in each game, and checks what must always hold.
//!
//! The player is a script, so that it can ask for `legal_commands`. Each of its turns is a step of
//! its own. The checks are plain loops, and use neither `flood` nor `runs`.

use crate::support::Desk;

const COMMANDS: usize = 1_000;

const PLAYER: &str = r#"
    const ROLE = "spawn";
    fn must(holds, what) { if !holds { throw what; } }
    fn check() { CHECK }
    fn turn() {
        check();
        if outcome() != "playing" { return; }
        let legal = legal_commands();
        if legal[-1] == "wait" { legal.pop(); }
        CHOOSE
        let words = pick(legal).split(" ");
        let args = words.extract(1).map(|word| if '.' in word { parse_float(word) } else { parse_int(word) });
        trigger("game", "on_command", [words[0], args]);
        print("played");
    }
"#;

/// Plays games of up to `turns` commands on a level, with a new seed for each. `choose` may change
/// `legal`, `pause` is played after each command, and `check` runs after that.
fn play_at_random(level: &str, turns: usize, choose: &str, pause: &str, check: &str) {
    let player = PLAYER.replace("CHECK", check).replace("CHOOSE", choose);
    let desk = Desk::with(&[("level.toml", level), ("player.rhai", &player)]);
    let commands = format!("eval trigger(\"player\", \"turn\", [])\n{pause}\n").repeat(turns)
        + "eval trigger(\"player\", \"check\", [])";
    let (mut played, mut seed) = (0, 0);
    while played < COMMANDS {
        let args =
            ["run", "level.toml", "--with", "player.rhai", "--seed", &seed.to_string(), "--do", &commands];
        let moves = desk.run(&args).ok().err.matches("played").count();
        assert!(moves > 0);
        (played, seed) = (played + moves, seed + 1);
    }
}

fn level(game: &str, settings: &str) -> String {
    format!("game = \"{game}\"\nsettings.game = {{ {settings} }}\n")
}

const FULL: &str = r#"
    for y in 0..height() { for x in 0..width() { must(at(x, y) != (), "a gap"); } }
    must(count(PIECE) == width() * height(), "too many pieces");
"#;

#[test]
fn birds() {
    let row = "\"king . shielded helmet king . moustache king regular king\", ";
    let level = format!("game = \"birds\"\nrows = [{}]", row.repeat(3));
    let check = r#"
        for pig in pigs() {
            must(pig.energy > 0 && on_board(pig.x, pig.y) && pig_at(pig.x, pig.y) == pig, "a pig out of place");
        }
        must((outcome() == "won") == pigs().is_empty(), "the wrong outcome");"#;
    play_at_random(&level, 60, "", "", check);
}

#[test]
fn balloons() {
    let check = r#"
        for place in balloons() + spikes() {
            must(place[0] in 1..19 && place[1] in 1..9, "something on the border");
        }
        must(score() >= pops().len() && (outcome() == "lost") == (state("game").lives == 0), "the wrong tally");"#;
    play_at_random(&level("balloons", "arcade = true, lives = 200"), 200, "", "wait", check);
}

#[test]
fn asteroids() {
    let check = r#"
        for rock in asteroids() {
            let reach = 300 + 3 * rock.radius + 40;
            must(rock.radius >= 5 && abs(rock.x - 300) < reach && abs(rock.y - 300) < reach, "a stray asteroid");
        }
        must(count("rocket") == if outcome() == "lost" { 0 } else { 1 }, "the wrong number of rockets");"#;
    let level = include_str!("../../levels/asteroids/02-survival.toml");
    play_at_random(level, 200, "", "wait 2", check);
}

#[test]
fn mines() {
    // A player who opens mines at random would never get far.
    let choose = r#"
        let move = pick(legal);
        let words = move.split(" ");
        let is_fatal = words[0] == "open" && cell_at(parse_int(words[1]), parse_int(words[2])).mine;
        legal = [if is_fatal && random(0, 9) > 0 { `flag ${words[1]} ${words[2]}` } else { move }];"#;
    let check = r#"
        let closed = 0;
        let blown = false;
        for cell in cells() {
            if !cell.open {
                closed += if cell.mine { 0 } else { 1 };
                continue;
            }
            let near = 0;
            for step in [0, 1, 2, 3, 5, 6, 7, 8] {
                near += if cell_at(cell.x + step % 3 - 1, cell.y + step / 3 - 1)?.mine == true { 1 } else { 0 };
            }
            must(cell.count == near && !cell.flag, "a wrong number or an open flag");
            blown = blown || cell.mine;
        }
        must(mines().len() == if score() == 0 { 0 } else { 5 }, "the wrong number of mines");
        must(outcome() == if blown { "lost" } else if closed == 0 { "won" } else { "playing" }, "the wrong outcome");"#;
    play_at_random(
        &level("mines", "width = 6, height = 5, mines = 5"),
        80,
        choose,
        "",
        &(check.to_string() + &FULL.replace("PIECE", "\"cell\"")),
    );
}

#[test]
fn sweets() {
    let check = r#"
        for sweet in sweets() {
            for step in [[1, 0], [0, 1]] {
                let second = sweet_at(sweet.x + step[0], sweet.y + step[1]);
                let third = sweet_at(sweet.x + 2 * step[0], sweet.y + 2 * step[1]);
                must(second?.color != sweet.color || third?.color != sweet.color, "a standing line");
            }
        }
        must(outcome() == if state("game").moves == 0 { "lost" } else { "playing" }, "the wrong outcome");"#;
    let check = check.to_string() + &FULL.replace("PIECE", "\"sweet\"");
    // A small board runs out of moves, and so is reshuffled, far more often.
    play_at_random(&level("sweets", "width = 5, height = 5, moves = 100, goal = 99999"), 100, "", "", &check);
}

#[test]
fn gems() {
    let check = r#"must(misplaced("gem").is_empty(), "a gem out of place");"#.to_string();
    // With nothing to tap, the player's `pick` would fail.
    play_at_random(
        &level("gems", "width = 5, height = 5"),
        100,
        "",
        "wait 6",
        &(check + &FULL.replace("PIECE", "\"gem\"")),
    );
}

#[test]
fn bubbles() {
    let choose = r#"legal += ["fire", `aim ${random(-9.0, 17.0)} ${random(0.0, 9.0)}`];"#;
    let check = r#"
        let hanging = [];
        for bubble in bubbles() { if bubble.y == 0 { hanging.push(bubble); } }
        let next = 0;
        let seen = #{};
        while next < hanging.len() {
            for other in hanging[next].neighbors() {
                if other.y > 0 && other.role == "bubble" && `${other.id}` !in seen {
                    seen[`${other.id}`] = true;
                    hanging.push(other);
                }
            }
            next += 1;
        }
        must(hanging.len() == count("bubble"), "a floating bubble");
        must(misplaced("bubble").is_empty() && launcher().queue.len() >= 2, "a bubble out of place");"#;
    play_at_random(&level("bubbles", "width = 8, random_rows = 3"), 150, choose, "", check);
}
