//! Plays 1,000 seeded random commands in each game, and checks what must always hold.
//!
//! The player is a script test, so that it can ask for `legal_commands`. The checks are plain loops
//! that use none of the grid verbs which the games are built on.

use crate::support::{Desk, repo};

const COMMANDS: usize = 1_000;

/// Plays games of up to `most` commands, each with new random numbers and under its own limits.
/// `choose` may narrow `legal`, and `check` runs after each command.
fn play_at_random(game: &str, settings: &[(&str, &str)], most: usize, choose: &str, check: &str) {
    let desk = Desk::new();
    let mut rules = std::fs::read_to_string(repo(&format!("scripts/{game}/game.rhai"))).unwrap();
    for (name, value) in settings {
        let line = rules.lines().find(|line| line.starts_with(&format!("const {name} ="))).unwrap();
        rules = rules.replace(line, &format!("const {name} = {value};"));
    }
    desk.write(&format!("scripts/{game}/game.rhai"), rules);
    let player = format!(
        "fn must(holds, what) {{ if !holds {{ throw what; }} }}
        fn check() {{ {check} }}
        fn one_game(seed) {{
            for skip in 0..seed * 1000 {{ random(0, 1); }}
            for turn in 0..{most} {{
                if outcome() != \"playing\" {{ break; }}
                let legal = legal_commands();
                {choose}
                play(pick(legal));
                print(\"played\");
                check();
            }}
        }}"
    );
    let (mut played, mut seeds) = (0, 0..);
    while played < COMMANDS {
        let tests = seeds.by_ref().take(5).map(|seed| format!("fn test_{seed}() {{ one_game({seed}); }}\n"));
        desk.write("player.rhai", player.clone() + &tests.collect::<String>());
        let moves = desk.run(&["test", "player.rhai", "--game", game]).ok().err.matches("played").count();
        assert!(moves > 0);
        played += moves;
    }
}

const FULL: &str = r#"
    for y in 0..height() { for x in 0..width() { must(at(x, y) != (), "a gap"); } }
    must(count(PIECE) == width() * height(), "too many pieces");
"#;

#[test]
fn birds() {
    let deal = r#"
        if turn == 0 {
            let rows = [[], [], []];
            for slot in 0..18 { rows[slot % 3].push(pick([0, 3, 5, 9] + kinds("pig"))); }
            given(rows);
            legal = legal_commands();
        }"#;
    let check = r#"
        for pig in pigs() {
            must(pig.energy > 0 && on_board(pig.x, pig.y) && pig_at(pig.x, pig.y) == pig, "a pig out of place");
        }
        must((outcome() == "won") == pigs().is_empty(), "the wrong outcome");"#;
    play_at_random("birds", &[], 100, deal, check);
}

#[test]
fn balloons() {
    let check = r#"
        for place in balloons() + spikes() {
            must(place[0] in 1..19 && place[1] in 1..9, "something on the border");
        }
        must(score() >= pops().len() && (outcome() == "lost") == (state("game").lives == 0), "the wrong tally");"#;
    play_at_random("balloons", &[("ARCADE", "true")], 200, "", check);
}

#[test]
fn asteroids() {
    let check = r#"
        for rock in asteroids() {
            let reach = 300 + 3 * rock.radius + 40;
            must(rock.radius >= 5 && abs(rock.x - 300) < reach && abs(rock.y - 300) < reach, "a stray asteroid");
        }
        must(count("rocket") == if outcome() == "lost" { 0 } else { 1 }, "the wrong number of rockets");"#;
    let choose = r#"legal += ["wait 5"];"#;
    play_at_random("asteroids", &[("SURVIVAL", "true"), ("SPAWN", "[\"waves\"]")], 200, choose, check);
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
        must(mines().len() == if score() == 0 { 0 } else { 10 }, "the wrong number of mines");
        must(outcome() == if blown { "lost" } else if closed == 0 { "won" } else { "playing" }, "the wrong outcome");"#;
    play_at_random("mines", &[], 50, choose, &(check.to_string() + &FULL.replace("PIECE", "\"cell\"")));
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
        must(state("game").moves == 20 - now(), "the wrong number of moves");"#;
    let check = check.to_string() + &FULL.replace("PIECE", "\"sweet\"");
    // A small board runs out of moves, and so is reshuffled, far more often.
    play_at_random("sweets", &[("WIDTH", "6"), ("HEIGHT", "5"), ("GOAL", "99999")], 20, "", &check);
}

#[test]
fn gems() {
    let check = r#"must(legal_commands().len() > 1, "nothing to tap");"#.to_string();
    let choose = r#"legal += ["wait 30"];"#;
    play_at_random("gems", &[], 50, choose, &(check + &FULL.replace("PIECE", "\"gem\"")));
}

#[test]
fn bubbles() {
    let choose = r#"legal += ["fire", `aim ${random(-9.0, 20.0)} ${random(0.0, 13.0)}`];"#;
    let check = r#"
        let hanging = bubbles().filter(|bubble| bubble.y == 0);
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
    play_at_random("bubbles", &[], 100, choose, check);
}
