//! Plays on a real pseudo-terminal.

#![cfg(unix)]

mod support;

use std::time::Duration;

use support::Desk;
use support::pty::{DOWN, ENTER, ESCAPE, LEFT, Pty, RIGHT};

fn play(desk: &Desk, args: &[&str]) -> Pty {
    let mut pty = Pty::start(desk, &[&["play"], args].concat());
    pty.sees("q quit");
    pty
}

fn latest(desk: &Desk) -> String {
    std::fs::read_to_string(desk.home().join("latest.replay")).unwrap_or_default()
}

/// Waits until the screen has been cleared and drawn at the new size.
fn resize(pty: &mut Pty, (columns, rows): (u16, u16)) {
    let drawn = pty.bytes().len();
    pty.resize(columns, rows);
    pty.until("a cleared screen", |pty| pty.bytes()[drawn..].windows(4).any(|code| code == b"\x1b[2J"));
}

/// The row of energies, without its spaces.
fn hearts(pty: &mut Pty, wanted: &str) {
    pty.until(wanted, |pty| pty.text().lines().any(|line| line.replace([' ', '▔'], "") == wanted));
}

#[test]
fn birds_is_won_with_keys_and_offers_the_next_level() {
    let desk = Desk::new();
    let mut pty = play(&desk, &["birds"]);
    hearts(pty.sees("Hits every pig.").sees("Par 2"), "♥1♥1♥2♥3♥1");
    hearts(pty.keys("6").keys(RIGHT).keys(RIGHT).keys(ENTER).sees("Launches 1"), "♥1♥1♥1♥3♥1");
    hearts(pty.keys("u"), "♥1♥1♥2♥3♥1");
    hearts(pty.keys("1").keys(ENTER), "♥1♥2");
    pty.keys("h")
        .sees("Hint: `bouncing 2`")
        .sees("▶2 bouncing")
        .keys(ENTER)
        .sees("You win!")
        .sees("★ ★ ★")
        .sees("on to birds/ration");
    pty.keys(ENTER)
        .sees("birds · ration")
        .sees("×1")
        .keys("?")
        .sees("Help")
        .keys("x")
        .sees("Only three birds");
    assert_eq!(pty.keys("q").ends(), 0);
}

#[test]
fn the_mouse_picks_a_bird_and_aims_it() {
    let desk = Desk::new();
    let mut pty = play(&desk, &["birds"]);
    let (red, moustache) = (pty.find("red  "), pty.find("♥3"));
    hearts(pty.click(0, red).click(0, (moustache.0, moustache.1 - 2)), "♥1♥1♥2♥2♥1");
}

#[test]
fn a_long_row_scrolls_with_the_cursor() {
    let desk = Desk::with(&[("long.txt", &format!("{}king\n", "regular\n".repeat(199)))]);
    let mut pty = play(&desk, &["long.txt"]);
    assert!(!pty.sees("♥1").text().contains("♥5"));
    pty.keys("\x1b[F").sees("♥5").sees("199").sees("◀");
}

#[test]
fn balloons_arcade_steers_drops_pauses_and_steps() {
    let desk =
        Desk::with(&[("a.toml", "game = 'balloons'\nspawn = []\n[settings.game]\narcade = true\ngoal = 1")]);
    let mut pty = play(&desk, &["a.toml"]);
    pty.keys("p")
        .sees("Paused")
        .keys(":add(\"balloon\", #{ x: 9, y: 5 })")
        .keys(ENTER)
        .sees("entity 2")
        .keys(ESCAPE);
    pty.keys(LEFT).keys(" ").keys("..").sees("Score 1").sees("You win!");
    assert_eq!(pty.keys("q").ends(), 0);
}

#[test]
fn asteroids_is_drawn_and_aimed_with_the_mouse() {
    let desk = Desk::new();
    let mut pty = play(&desk, &["asteroids", "--seed", "1"]);
    pty.until("a Braille rocket", |pty| pty.text().contains(|c| ('\u{2801}'..='\u{28ff}').contains(&c)));
    pty.click(0, (5, 2)).until("an aimed shot", |_| latest(&desk).contains("> aim "));
    assert_eq!(pty.keys("q").ends(), 0);
}

#[test]
fn a_bird_is_edited_mid_game() {
    let bird = |damage: &str| {
        format!(
            "//! Takes {damage}.\nfn launch(target) {{\n    print(\"pow\");\n    target.energy -= {damage};\n}}\n"
        )
    };
    let desk = Desk::with(&[("mine/drill.rhai", &bird("1")), ("pigs.txt", "king\nking\n")]);
    let mut pty = play(&desk, &["pigs.txt", "--with", "mine"]);
    hearts(pty.sees("▶3 drill").keys(ENTER).sees("pow"), "♥4♥5");

    desk.write("saved.tmp", bird("2"));
    std::fs::rename(desk.path("saved.tmp"), desk.path("mine/drill.rhai")).unwrap();
    hearts(pty.sees("Takes 2.").keys(ENTER), "♥2♥5");

    desk.write("mine/drill.rhai", bird("("));
    hearts(pty.sees("Broken file").sees("drill.rhai:4").keys(RIGHT).keys(ENTER), "♥2♥3");

    desk.write("mine/drill.rhai", bird("target.enrgy"));
    hearts(pty.sees_no("Broken file").keys(ENTER).sees("did you mean `energy`?").sees("undone"), "♥2♥3");

    desk.write("mine/drill.rhai", bird("1"));
    hearts(pty.sees("Takes 1.").sees_no("did you mean").keys("R"), "♥3♥4");

    desk.write("mine/auk.rhai", "//! A newcomer.\nfn launch() {}");
    pty.sees("A newcomer.");
    std::fs::remove_file(desk.path("mine/auk.rhai")).unwrap();
    desk.write("pigs.txt", "helmt\n");
    pty.sees("did you mean `helmet`?");
    desk.write("pigs.txt", "helmet\n");
    hearts(pty.sees_no("A newcomer.").sees("pigs.txt. R plays"), "♥3♥4");
    assert_eq!(pty.keys("q").ends(), 0);
    desk.run(&["replay", desk.home().join("latest.replay").to_str().unwrap()])
        .ok()
        .says(&["0: king, energy 3\n1: king, energy 4"]);
}

#[test]
fn an_error_in_a_tick_pauses_the_game() {
    let desk = Desk::with(&[("bomb.rhai", "const EVERY = 3;\nfn on_spawn() { add(\"plian\", #{}); }")]);
    play(&desk, &["asteroids", "--with", "bomb.rhai"]).sees("did you mean `plain`?").sees("Paused at tick 2");
}

#[test]
fn the_past_can_be_scrubbed_asked_about_and_played_on_from() {
    let desk = Desk::new();
    let mut pty = play(&desk, &["birds", "--record", "run.replay"]);
    hearts(pty.keys(":splash 1; red 3").keys(ENTER).keys(ESCAPE), "♥1♥2♥1");
    pty.keys("i").keys("1").sees("regular 1 (gone)").sees("tick 1  energy 1 -> 0  splash.rhai:").keys(ESCAPE);
    hearts(pty.keys(",").sees("Tick 1 of 2"), "♥1♥3♥1");
    hearts(pty.keys("1").keys(ENTER), "♥2");
    assert_eq!(pty.keys("q").ends(), 0);

    let mut pty = Pty::start(&desk, &["replay", "run.replay"]);
    hearts(pty.sees("Tick 2/2"), "♥2");
    hearts(pty.keys(LEFT).sees("Tick 1/2"), "♥1♥3♥1");
    hearts(pty.keys("0").sees("Tick 0/2"), "♥1♥1♥2♥3♥1");
    assert_eq!(pty.keys(RIGHT).sees("splash 1").keys("q").ends(), 0);
}

#[test]
fn a_killed_run_resumes() {
    let desk = Desk::new();
    play(&desk, &["birds"])
        .keys(ENTER)
        .until("the step on disk", |_| latest(&desk).ends_with("> blue\n"))
        .signal("KILL");
    hearts(&mut play(&desk, &["--resume"]), "♥1♥2");
}

#[test]
fn the_menu_starts_a_level_and_is_returned_to() {
    let desk = Desk::new();
    let mut pty = Pty::start(&desk, &[]);
    pty.sees("▶ birds").keys(RIGHT).keys(DOWN).sees("Only three birds").keys(ENTER).sees("birds · ration");
    assert_eq!(pty.keys("q").sees("Levels").keys("q").ends(), 0);
}

#[test]
fn the_terminal_is_restored_however_play_ends() {
    let desk = Desk::new();
    assert_eq!(play(&desk, &["asteroids"]).keys("\x03").ends(), 130);
    assert_eq!(play(&desk, &["asteroids"]).signal("TERM").ends(), 143);
    assert_eq!(play(&desk, &["birds"]).signal("HUP").ends(), 129);
    assert_ne!(play(&desk, &["birds"]).signal("SEGV").ends(), 0);
    let mut pty = play(&desk, &["birds"]);
    pty.keys("\x1a")
        .is_restored()
        .until("the game again", |pty| pty.signal("CONT").screen().alternate_screen());
    hearts(pty.keys(ENTER), "♥1♥2");
    assert_eq!(pty.keys("q").ends(), 0);
}

#[test]
fn play_ends_when_its_terminal_closes_even_with_no_signal() {
    use std::io::Read;
    let desk = Desk::new();
    let pair = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    // The shell keeps the hang-up signal for itself.
    let mut shell = portable_pty::CommandBuilder::new("sh");
    shell.args(["-c", "trap : HUP; \"$0\" play birds; echo $? > status", support::POPWING]);
    shell.cwd(desk.path(""));
    shell.env("POPWING_HOME", desk.home());
    shell.env("TERM", "xterm");
    let mut child = pair.slave.spawn_command(shell).unwrap();
    pair.master.try_clone_reader().unwrap().read_exact(&mut [0; 2000]).unwrap();
    drop(pair);
    let has_ended = (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        child.try_wait().unwrap().is_some()
    });
    assert!(has_ended);
    assert_eq!(desk.read("status"), "129\n");
}

#[test]
fn any_resize_is_survived() {
    let desk = Desk::new();
    for game in ["birds", "asteroids"] {
        let mut pty = play(&desk, &[game]);
        for size in [(1, 1), (3, 24), (80, 2), (20, 9), (80, 24)] {
            resize(&mut pty, size);
        }
        assert_eq!(pty.keys("?").sees("any other key").keys("xq").ends(), 0);
    }
}

#[test]
fn without_colour_no_colour_is_sent_and_an_unchanged_screen_sends_nothing() {
    let desk = Desk::new();
    let mut pty = Pty::start_with(&desk, &["play", "birds"], &[("NO_COLOR", "1")]);
    pty.sees("█").sees(": console").until("a whole frame", |pty| pty.bytes().ends_with(b"\x1b[?2026l"));
    let drawn = pty.bytes();
    assert!(
        !["[38;", "[48;", ";38;", ";48;"].iter().any(|code| String::from_utf8_lossy(&drawn).contains(code))
    );
    assert_eq!(pty.keys("x").keys(LEFT).keys("q").ends(), 0);
    assert!(!String::from_utf8_lossy(&pty.bytes()[drawn.len()..]).contains("\x1b[?2026h"));
}

#[test]
fn the_four_puzzle_games_take_keys_and_the_mouse() {
    let desk = Desk::with(&[("field.txt", "*..\n...\n..*\n")]);
    let played = |pty: &mut Pty, command: &str| {
        pty.until(command, |_| latest(&desk).contains(&format!("> {command}\n")));
    };
    // Where a cell is, from the numbers along the board's sides.
    let cell = |pty: &mut Pty, x: usize, y: usize| {
        let text = pty.sees("seed").text();
        let lines: Vec<&str> = text.lines().collect();
        let ruler = lines.iter().rfind(|line| line.split_whitespace().take(3).eq(["0", "1", "2"])).unwrap();
        let row = lines.iter().position(|line| line.trim_start().starts_with(&y.to_string())).unwrap();
        (ruler.find(&x.to_string()).unwrap() as u16, row as u16)
    };

    let mut pty = play(&desk, &["field.txt", "--game", "mines"]);
    let corner = cell(&mut pty, 2, 2);
    played(pty.keys(" "), "open 1 1");
    played(pty.click(2, corner).sees("Flags 1"), "flag 2 2");
    assert_eq!(pty.keys("q").ends(), 0);

    for (game, verb) in [("sweets", "swap"), ("gems", "tap")] {
        let legal = desk.run(&["run", game, "--do", "eval legal_commands()[0]"]).ok().err;
        let numbers: Vec<usize> = legal.split_whitespace().filter_map(|word| word.parse().ok()).collect();
        assert!(legal.starts_with(verb), "{legal}");
        let mut pty = play(&desk, &[game, "--seed", "0"]);
        let cells: Vec<(u16, u16)> = numbers.chunks(2).map(|at| cell(&mut pty, at[0], at[1])).collect();
        for at in cells {
            pty.click(0, at);
        }
        played(&mut pty, legal.trim());
        assert_eq!(pty.keys("q").ends(), 0);
    }

    let mut pty = play(&desk, &["bubbles"]);
    played(pty.keys(LEFT).keys(" "), "fire");
    pty.click(0, (20, 8)).until("an aimed shot", |_| latest(&desk).contains("> aim "));
    assert_eq!(pty.keys("q").ends(), 0);
}

#[test]
fn a_board_larger_than_the_window_follows_what_moves() {
    let desk = Desk::with(&[("big.toml", "game = 'walk'\n[settings.game]\nwidth = 12\nheight = 60")]);
    desk.run(&["new", "game", "walk"]).ok();
    let mut pty = play(&desk, &["big.toml"]);
    pty.sees("@").keys(&DOWN.repeat(59)).sees_no("▼").sees("@");
}

#[test]
fn a_deleted_file_or_a_broken_save_in_the_past_does_not_get_in_the_way() {
    let desk = Desk::with(&[
        ("drill.rhai", "//! Mine.\nfn launch() {}"),
        ("pigs/mole.rhai", "const ROLE = \"pig\";"),
    ]);
    let mut pty = play(&desk, &["birds", "--with", "drill.rhai", "--with", "pigs"]);
    pty.keys("1").keys(ENTER).sees("Launches 1").keys(",").sees("Tick 0 of 1");
    desk.write("pigs/regular.rhai", "const ROLE = \"pig\";\nfn on_add() { [0][3]; }");
    pty.sees("Broken file");
    ["drill.rhai", "pigs/regular.rhai"]
        .iter()
        .for_each(|name| std::fs::remove_file(desk.path(name)).unwrap());
    pty.sees_no("Broken file").keys(":blue; bouncing 2").keys(ENTER).keys(ESCAPE).sees("on to birds/ration");
}

#[test]
fn hovering_keeps_an_error_on_screen_and_the_last_run_on_disk() {
    let desk = Desk::new();
    desk.pipe(&["play", "birds"], "blue\n").ok();
    let hover = |column: u8| format!("\x1b[<35;{column};6M");
    let mut pty = play(&desk, &["bubbles"]);
    pty.sees("Aim 90")
        .keys(&hover(20))
        .sees_no("Aim 90")
        .keys(":nope()")
        .keys(ENTER)
        .keys(ESCAPE)
        .sees_no("Console");
    pty.keys(&hover(60)).keys("?").sees("Help").keys("x").sees("no function `nope`");
    assert_eq!(pty.keys("q").ends(), 0);
    assert!(latest(&desk).contains("> blue"));
}

#[test]
fn a_restart_after_resuming_keeps_a_given_seed() {
    let desk = Desk::new();
    desk.pipe(&["play", "birds", "--seed", "123456789"], "blue\n").ok();
    play(&desk, &["--resume"]).sees("Launches 1").keys("r").sees_no("Launches 1").sees("seed 123456789");
}

#[test]
fn a_step_that_is_stuck_in_native_code_does_not_keep_the_terminal() {
    let desk = Desk::new();
    let mut cc = std::process::Command::new("cc");
    cc.args([
        "-shared",
        "-fPIC",
        "-DBODY=fclose(fopen(\"inside\", \"w\")); for (;;)",
        "-o",
        "libstuck.so",
        "-I",
    ]);
    cc.arg(support::repo("plugins")).arg(support::repo("tests/sharing/probe.c"));
    assert!(cc.current_dir(desk.path("")).status().unwrap().success());
    for (signal, status) in [(None, 130), (Some("TERM"), 143)] {
        let mut pty = play(&desk, &["birds", "--with", "libstuck.so"]);
        pty.keys(":probe 0")
            .keys(ENTER)
            .until("the endless call", |_| std::fs::remove_file(desk.path("inside")).is_ok());
        match signal {
            Some(signal) => pty.signal(signal),
            None => pty.keys("\x03"),
        };
        assert_eq!(pty.ends(), status);
    }
}

#[test]
fn a_win_shows_in_the_menu() {
    let desk = Desk::new();
    let mut pty = Pty::start(&desk, &[]);
    pty.sees("▶ birds")
        .keys(ENTER)
        .sees("Par 2")
        .keys(":blue; bouncing 2")
        .keys(ENTER)
        .keys(ESCAPE)
        .sees("You win!");
    assert_eq!(pty.keys("q").sees("★★★").sees("won, 3 stars").keys("q").ends(), 0);
}

#[test]
fn a_launch_and_a_failed_test_are_stepped_through() {
    let script = "fn launch(target) {\n    let damage = 2;\n    target.energy -= damage;\n}\nfn test_it() { expect(1, 2); }";
    let desk = Desk::with(&[("drill.rhai", script), ("pigs.txt", "king\n")]);
    let mut pty = play(&desk, &["pigs.txt", "--with", "drill.rhai"]);
    pty.keys(ENTER).sees("Launches 1").keys("s").sees("drill.rhai:2").sees("♥5");
    pty.keys(RIGHT).sees("damage = 2").keys(RIGHT).sees("♥3").keys(LEFT).sees("♥5");
    for size in [(1, 1), (9, 30), (80, 3)] {
        resize(&mut pty, size);
    }
    assert_eq!(pty.keys("qq").ends(), 0);
    assert_eq!(
        Pty::start(&desk, &["test", "drill.rhai", "--step"]).sees("Stopped: wanted 2").keys("q").ends(),
        1
    );
}
