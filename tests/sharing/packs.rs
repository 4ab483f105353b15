use std::process::Command;

use serde_json::json;

use crate::support::{Desk, repo};
use crate::{bird, energies};

fn aviary() -> String {
    repo("packs/aviary").display().to_string()
}

/// Writes a pack that holds one bird of its own name.
fn write_pack(desk: &Desk, name: &str, version: &str, requires: &str, damage: i64) {
    desk.write(&format!("{name}/pack.toml"), format!("version = \"{version}\"\n[requires]\n{requires}"));
    desk.write(&format!("{name}/{name}.rhai"), bird(name, damage));
}

#[test]
fn the_example_pack_travels_as_a_zip_and_each_puzzle_can_be_won() {
    let (author, player) = (Desk::new(), Desk::new());
    author.run(&["pack", &aviary()]).ok().says(&["Wrote aviary.zip: aviary 1.0.0", "7 tests passed"]);
    player.run(&["run", "birds/topple"]).fails(2, &["there is no level"]);
    player
        .run(&["install", author.path("aviary.zip").to_str().unwrap()])
        .ok()
        .says(&["domino", "birds/choir"]);
    player.run(&["list"]).ok().says(&["robin (aviary)", "aviary 1.0.0  Five birds"]);
    for (level, commands) in [
        ("birds/topple", "red 3; domino 0"),
        ("aviary/choir", "lyrebird 1; lyrebird 1; lyrebird 1"),
        ("birds/aviary/runway", "goose 3; goose 0"),
        ("birds/airlift", "pelican 3; pelican 1"),
        ("birds/charity", "robin 2; lyrebird 0; domino 5"),
    ] {
        assert_eq!(
            player.run(&["run", level, "--json", "--do", commands]).ok().json()["status"],
            "won",
            "{level}"
        );
    }
    player.run(&["uninstall", "AVIARY"]).ok().says(&["Removed aviary 1.0.0"]);
    player.launch("robin 0", &[]).fails(1, &["there is no command `robin`"]);
    player.run(&["uninstall", "aviary"]).fails(2, &["no pack `aviary` is installed"]);
}

#[cfg(unix)]
#[test]
fn installed_birds_and_levels_are_on_screen() {
    use crate::support::pty::Pty;
    let desk = Desk::new();
    desk.run(&["install", &aviary()]).ok();
    Pty::start(&desk, &["play", "birds"]).sees("domino");
    let mut menu = Pty::start(&desk, &[]);
    let birds = menu.find("birds");
    menu.click(0, birds).sees("topple");
}

#[test]
fn a_packs_level_keeps_its_stock_however_the_pack_is_reached() {
    let (desk, pack) = (Desk::new(), aviary());
    let by_path = format!("{pack}/levels/01-topple.toml");
    for level in [&["aviary", "--with", &pack][..], &[&by_path]] {
        let play = |commands| desk.run(&[&["run", "--json", "--do", commands], level].concat());
        assert_eq!(play("red 3; domino 0").ok().json()["status"], "won");
        play("robin 3").fails(1, &["there is no robin bird left"]);
    }
}

#[test]
fn a_pack_installs_from_a_git_url_and_a_tag() {
    let (author, player) = (Desk::with(&[("drills/drill.rhai", &bird("drill", 1))]), Desk::new());
    let git = |args: &str| {
        let mut git = Command::new("git");
        git.args([
            "-c",
            "user.name=Test",
            "-c",
            "user.email=test@example.invalid",
            "-c",
            "commit.gpgsign=false",
        ]);
        assert!(
            git.args(args.split(' ')).current_dir(author.path("drills")).output().unwrap().status.success()
        );
    };
    ["init", "add .", "commit -m one", "tag first"].into_iter().for_each(git);
    author.write("drills/drill.rhai", bird("drill", 2));
    git("commit -am two");
    let url = format!("file://{}", author.path("drills").display());
    for (url, left) in [(url.clone(), 3), (format!("{url}#first"), 4)] {
        player.run(&["install", &url]).ok().says(&["Installed drills"]);
        assert_eq!(energies(&player.launch("drill 0", &[]).ok()), [left, 5, 5]);
    }
    player.run(&["install", &format!("{url}-gone")]).fails(2, &["cannot fetch"]);
}

#[test]
fn the_same_content_gives_the_same_bytes() {
    let files = [("p/a.rhai", bird("a", 1)), ("p/b.rhai", bird("b", 2)), ("p/levels/one.txt", "king".into())];
    let (first, second) =
        (Desk::new(), Desk::with(&[("p/.DS_Store", "x"), ("p/a.rhai~", "x"), ("p/old.zip", "x")]));
    files.iter().for_each(|(name, text)| first.write(name, text));
    files.iter().rev().for_each(|(name, text)| second.write(name, text));
    let old = std::fs::File::options().write(true).open(second.path("p/a.rhai")).unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    let bytes = |desk: &Desk| {
        desk.run(&["pack", "p", "-o", "out/x.zip"]).ok();
        std::fs::read(desk.path("out/x.zip")).unwrap()
    };
    assert_eq!(bytes(&first), bytes(&second));
}

#[test]
fn nothing_is_packed_that_is_wrong() {
    for (file, text, status, wanted) in [
        ("b.rhai", bird("b", 1).replace("9 - 1", "0"), 1, "fails 1 test"),
        ("b.rhai", "fn launch(target) { target.enrgy -= 1; }".into(), 1, "did you mean `energy`?"),
        ("levels/one.toml", "rows = [\"king dodo\"]".into(), 2, "dodo"),
        (
            "tests/more.rhai",
            "fn test_x() { given([2]); play(\"a 0\"); expect(energies(), [2]); }".into(),
            1,
            "fails 1 test",
        ),
        ("pack.toml", "verison = \"1.0.0\"".into(), 2, "did you mean `version`?"),
        ("pack.toml", "version = 1.0".into(), 2, "three numbers in quotes"),
        ("pack.toml", "format = 2\nnovel = 1".into(), 2, "format 2"),
        ("pack.toml", "name = \"../up\"".into(), 2, "cannot be a pack's name"),
        ("pack.toml", format!("name = \"{}\"", "n".repeat(51)), 2, "up to 50 letters"),
        ("pack.toml", "game = \"bird\"".into(), 2, "did you mean `birds`?"),
        ("pack.toml", "[requires]\npopwing = \">=9\"".into(), 2, "needs popwing >=9"),
    ] {
        let desk = Desk::with(&[("p/a.rhai", &bird("a", 1)), (&format!("p/{file}"), &text)]);
        desk.run(&["pack", "p", "-o", "p.zip"]).fails(status, &[wanted]);
        assert!(!desk.path("p.zip").exists());
    }
    let desk = Desk::with(&[
        ("p/a.rhai", &bird("a", 1)),
        ("p/pack.toml", &format!("NAME = \"{}\"", "n".repeat(50))),
    ]);
    desk.run(&["pack", "p", "-o", "p/a.rhai"]).fails(2, &["does not end in `.zip`"]);
    desk.run(&["pack", "p"]).ok();
}

#[test]
fn a_new_pack_passes_its_own_checks_in_each_game() {
    let desk = Desk::new();
    for game in ["birds", "asteroids", "balloons"] {
        let name = format!("my-{game}");
        desk.run(&["new", "pack", &name, "--game", game]).ok();
        desk.run(&["pack", &name]).ok().says(&["0.1.0"]);
        let level = format!("{name}/first");
        assert_eq!(
            desk.run(&["run", &level, "--with", &format!("{name}.zip"), "--json"]).ok().json()["game"],
            game
        );
    }
    desk.run(&["new", "pack", "my-birds"]).fails(2, &["is already there"]);
}

#[test]
fn a_class_plays_together_and_a_broken_file_is_set_aside() {
    let desk = Desk::with(&[
        ("class/aa/drill.rhai", &bird("drill", 1)),
        ("class/bb/drill.rhai", &bird("drill", 2)),
        ("class/bb/typo.rhai", "fn launch(target) {"),
        ("class/bb/essay.rhai", "{\\rtf1 hello}"),
    ]);
    desk.zip("class/cc.zip", &[("drill.rhai", bird("drill", 3).as_bytes())]);
    let commands = "aa/drill 0; bb/drill 1; cc/drill 2; drill 0";
    let run = desk.launch(commands, &["--with", "class"]);
    assert_eq!(energies(&run), [3, 3, 2]);
    assert!(run.status != 0 && run.err.contains("typo.rhai:1") && run.err.contains("rich text"), "{run:?}");

    desk.run(&["install", "class/cc.zip", "class/none.zip", "class/bb", "class/aa"])
        .fails(2, &["none.zip", "typo.rhai"]);
    let run = desk.launch(commands, &[]).fails(0, &["warning", "installed/bb/typo.rhai:1"]);
    assert_eq!(energies(&run), [3, 3, 2]);
}

#[test]
fn replacing_a_stock_kind_is_announced_and_installing_never_does_it() {
    let desk = Desk::with(&[
        ("p/red.rhai", &bird("red", 3)),
        ("p/mustache.rhai", "const ROLE = \"pig\"; let energy = 9;"),
    ]);
    desk.run(&["list", "--with", "p"]).ok().says(&["red.rhai replaces the built-in `red`"]);
    assert_eq!(energies(&desk.launch("red 0", &["--with", "p"]).ok()), [2, 5, 5]);
    desk.run(&["install", "p"]).ok().says(&["p/red"]);
    assert_eq!(energies(&desk.launch("red 0; p/red 1", &[]).ok()), [4, 2, 5]);
    desk.write("old.txt", "mustache");
    assert_eq!(energies(&desk.run(&["run", "old.txt", "--json"]).ok()), [3]);
}

#[test]
fn an_installed_kind_spawns_only_when_the_level_names_its_pack() {
    let desk = Desk::with(&[
        ("rocks/granite.rhai", "const EDGE = \"wrap\"; fn on_hit(bullet) {}"),
        ("rocks/drill.rhai", &bird("drill", 2)),
        ("named.toml", "game = \"asteroids\"\npacks = [\"Rocks\"]"),
    ]);
    let play = |level| desk.run(&["run", level, "--ticks", "600", "--json"]);
    let before = play("asteroids").ok().out;
    play("named.toml").fails(2, &["needs the pack `Rocks`", "named.toml:2", "popwing install"]);
    desk.run(&["install", "rocks"]).ok().says(&["adds to asteroids: granite\n", "adds to birds: drill\n"]);
    assert_eq!(play("asteroids").ok().out, before);
    play("named.toml").ok().says(&["granite"]);
}

#[test]
fn a_pack_can_be_a_game_and_another_can_extend_it() {
    let (author, player) = (Desk::new(), Desk::new());
    author.run(&["new", "game", "maze"]).ok();
    author.write("more/pack.toml", "game = \"maze\"\n[requires]\nmaze = \"*\"");
    author.write("more/ghost.rhai", "const GLYPH = \"G\";");
    let wanted = author.run(&["run", "maze", "--json"]).ok().out;
    let path = |name| author.path(name).display().to_string();
    player.run(&["install", &path("more"), &path("scripts/maze")]).ok().says(&["more adds to maze: ghost"]);
    assert_eq!(player.run(&["run", "maze", "--json"]).ok().out, wanted);
}

#[test]
fn requirements_are_kept_met() {
    let desk = Desk::new();
    write_pack(&desk, "top", "1.0.0", "base = \"^1.2\"", 1);
    write_pack(&desk, "base", "1.1.0", "", 2);
    desk.run(&["install", "top"])
        .fails(2, &["`top` needs the pack `base`", "pack.toml:3", "popwing install"]);
    desk.launch("top 0", &["--with", "top"]).fails(2, &["needs the pack `base`"]);
    desk.run(&["install", "top", "base"]).fails(2, &["needs base ^1.2, but this is base 1.1.0"]);
    write_pack(&desk, "base", "1.2.0", "", 2);
    desk.run(&["install", "top", "base"])
        .ok()
        .says(&["Installed base 1.2.0, in place of base 1.1.0\nInstalled top"]);
    desk.run(&["uninstall", "base"]).fails(2, &["still needed by `top`", "popwing uninstall top base"]);

    write_pack(&desk, "base", "2.0.0", "", 3);
    desk.run(&["install", "base"]).fails(2, &["the installed `top` needs base ^1.2"]);
    write_pack(&desk, "base", "1.3.0", "top = \"*\"", 3);
    desk.run(&["install", "base"]).fails(2, &["require each other: base → top → base"]);
    assert_eq!(energies(&desk.launch("base 0", &[]).ok()), [3, 5, 5]);

    write_pack(&desk, "base", "2.0.0", "", 3);
    write_pack(&desk, "top", "2.0.0", "base = \"2\"", 1);
    desk.run(&["install", "top", "base"]).ok();
    desk.run(&["uninstall", "base", "top"]).ok().says(&["Removed top 2.0.0\nRemoved base 2.0.0"]);
}

#[cfg(unix)]
#[test]
fn a_kill_in_mid_write_leaves_the_previous_version_whole() {
    let desk = Desk::new();
    write_pack(&desk, "p", "1.0.0", "", 1);
    desk.run(&["install", "p"]).ok();
    write_pack(&desk, "p", "2.0.0", "", 2);
    desk.write("p/notes.md", (0..20_000u64).map(|n| (n * n * n % 100_003).to_string()).collect::<String>());
    // The system kills a process that writes past this size.
    let mut limited = Command::new("sh");
    limited.args(["-c", "ulimit -c 0; ulimit -f 8; exec \"$0\" install p", crate::support::POPWING]);
    assert!(
        !limited
            .current_dir(desk.path(""))
            .env("POPWING_HOME", desk.home())
            .output()
            .unwrap()
            .status
            .success()
    );
    assert_eq!(energies(&desk.launch("p 0", &[]).ok()), [4, 5, 5]);
    desk.run(&["install", "p"]).ok().says(&["in place of p 1.0.0"]);
    assert_eq!(energies(&desk.launch("p 0", &[]).ok()), [3, 5, 5]);
}

#[test]
fn an_unusable_home_or_a_damaged_pack_does_not_stop_play() {
    let desk = Desk::with(&[("p/a.rhai", &bird("a", 1))]);
    std::fs::write(desk.home(), "not a folder").unwrap();
    assert_eq!(desk.launch("red 0", &[]).ok().err, "");
    desk.run(&["install", "p"]).fails(2, &["cannot write", "POPWING_HOME"]);
    std::fs::remove_file(desk.home()).unwrap();
    desk.run(&["install", "p"]).ok();
    std::fs::write(desk.home().join("packs/p.zip"), "damaged").unwrap();
    desk.launch("red 0", &[]).fails(0, &["warning", "popwing uninstall p"]);
    desk.run(&["uninstall", "p"]).ok();
    assert_eq!(desk.launch("red 0", &[]).ok().err, "");
}

#[test]
fn par_is_a_whole_number_from_one() {
    let desk = Desk::new();
    for (par, status) in
        [(json!(1), 0), (json!(u32::MAX), 0), (json!(0), 2), (json!(1.5), 2), (json!(1u64 << 32), 2)]
    {
        desk.write("l.toml", format!("rows = [\"king\"]\npar = {par}"));
        desk.run(&["run", "l.toml"]).fails(status, if status == 0 { &[] } else { &["l.toml:2"] });
    }
}
