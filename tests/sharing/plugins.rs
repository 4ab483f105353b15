use std::env::consts::{ARCH, DLL_SUFFIX, OS};
use std::path::Path;
use std::process::Command;

use crate::support::pty::Pty;
use crate::support::{Desk, repo};
use crate::{bird, energies};

#[track_caller]
fn build(command: &mut Command) {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
}

fn cc(desk: &Desk, source: &str, library: &str, flags: &[&str]) {
    desk.write(library, "");
    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-I"]).arg(repo("plugins")).args(flags);
    build(cc.arg("-o").arg(desk.path(library)).arg(repo(source)));
}

fn probe(desk: &Desk, library: &str, body: &str) {
    cc(desk, "tests/sharing/probe.c", library, &[&format!("-DBODY={body}")]);
}

/// C that sets the target's energy.
fn leave(energy: i64) -> String {
    format!("host->set(host, args[0], \"energy\", pw_integer({energy}))")
}

fn cargo(manifest: &Path, target: &Path) {
    let mut cargo = Command::new(env!("CARGO"));
    build(
        cargo.args(["build", "--offline", "--manifest-path"]).arg(manifest).arg("--target-dir").arg(target),
    );
}

const PROBE: &[&str] = &["--with", "libprobe.so"];

#[test]
fn the_rust_example_plays_and_lends_its_function_to_scripts() {
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("plugins");
    cargo(&repo("plugins/quake/Cargo.toml"), &target);
    let library = &target.join(format!("debug/libquake{DLL_SUFFIX}")).display().to_string();
    let desk = Desk::with(&[
        (
            "far.rhai",
            "import \"quake\" as quake;\nfn launch(target) { target.hit(quake::distance(target, pigs()[0])); }",
        ),
        ("hard.toml", "rows = [\"king shielded king\"]\n[settings.quake]\nstrength = 4"),
    ]);
    desk.run(&["test", library]).ok().says(&["1 passed"]);
    desk.run(&["check", "far.rhai", "--with", library]).ok();
    let with = ["--with", "far.rhai", "--with", library];
    assert_eq!(energies(&desk.launch("quake 0; far 2", &with).ok()), [3, 4, 3]);
    assert_eq!(
        energies(&desk.run(&["run", "hard.toml", "--with", library, "--json", "--do", "quake 0"]).ok()),
        [1, 2, 3]
    );
}

#[test]
fn the_c_example_plays() {
    let desk = Desk::new();
    cc(
        &desk,
        "plugins/comet/comet.c",
        "libcomet.so",
        &["-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror"],
    );
    desk.run(&["check", "libcomet.so"]).ok();
    desk.run(&["test", "libcomet.so"]).ok().says(&["1 passed"]);
    desk.write("sky.toml", "game = \"asteroids\"\nspawn = []\n[[entity]]\nkind = \"comet\"\nx = 300\ny = 100\ndy = 2\nradius = 30");
    let state = desk
        .run(&["run", "sky.toml", "--with", "libcomet.so", "--json", "--do", "fire; wait 10"])
        .ok()
        .json();
    let of = |kind: &str| {
        state["entities"].as_array().unwrap().iter().find(|entity| entity["kind"] == kind).unwrap()
    };
    assert_eq!(
        [&of("comet")["hits_left"], &of("comet")["dy"], &of("plain")["radius"]].map(|n| n.as_f64()),
        [2.0, 3.0, 10.0].map(Some)
    );
}

#[test]
fn a_new_plugin_builds_by_itself_and_its_panic_is_an_undone_step() {
    let desk = Desk::new();
    let library = &format!("zap-it/target/debug/libzap_it_plugin{DLL_SUFFIX}");
    let rebuild = || cargo(&desk.path("zap-it/Cargo.toml"), &desk.path("zap-it/target"));
    desk.run(&["new", "plugin", "zap-it"]).ok().says(&[library]);
    rebuild();
    desk.run(&["test", library]).ok().says(&["1 passed"]);

    let hook = "let target = &args[0];
        let all = host.call(\"to_json\", &[Value::Map([(\"a\".into(), vec![1.5.into(), true.into()].into())].into())])?;
        let back = host.call(\"parse_json\", &[all])?;
        host.set(target, \"energy\", 1)?;
        assert!(host.get(target, \"x\")?.integer()? == 0, \"{back:?}\");";
    desk.write("zap-it/src/lib.rs", desk.read("zap-it/src/lib.rs").replace("let target = &args[0];", hook));
    rebuild();
    let run = desk.launch("red 2; zap-it 1", &["--with", library]);
    let run = run.fails(
        1,
        &["the plugin panicked at src/lib.rs:", "Map({\"a\": Array([Number(1.5), Bool(true)])})", "undone"],
    );
    assert!(!run.err.contains("RUST_BACKTRACE"), "{}", run.err);
    assert_eq!(energies(&run), [5, 5, 4]);
}

#[test]
fn every_sort_of_value_crosses_and_comes_back() {
    let test = "import \"probe\" as probe;
        fn test_it() {
            given([1]);
            let all = [(), true, -7, 0.5, \"\", \"é\\x00x\", [], #{}, #{ a: [pigs()[0]] }];
            expect(probe::echo(all), all);
            expect(probe::echo(state(\"game\")).kind, \"game\");
        }";
    let desk = Desk::with(&[("t.rhai", test)]);
    probe(&desk, "libprobe.so", "");
    desk.run(&[&["test", "t.rhai"], PROBE].concat()).ok();
}

#[test]
fn a_hooks_mistake_is_explained_and_undone() {
    let desk = Desk::new();
    let nested = |depth| {
        format!(
            "pw_value v[66] = {{0}}; for (int i = 1; i < 66; i++) v[i] = pw_array(v + i - 1, 1); host->answer(host, v[{depth}])"
        )
    };
    for (body, wanted) in [
        ("host->fail(host, \"no \\033[2J\"); host->fail(host, \"later\")", "error: no \u{fffd}[2J"),
        ("host->get(host, args[0], \"enrgy\")", "did you mean `energy`?"),
        ("host->call(host, \"widht\", NULL, 0)", "did you mean `width`?"),
        ("host->setting(host, NULL)", "there is no setting"),
        ("self.integer = 999; host->get(host, self, \"kind\")", "never gave"),
        ("pw_value e = args[0]; e.integer = -1; host->get(host, e, \"x\")", "entity"),
        ("self.type = 99; host->answer(host, self)", "unknown type 99"),
        ("host->answer(host, pw_map(args, 1))", "not text keys and values"),
        ("while (!host->failed(host)) host->setting(host, \"SPRITE\")", "limit"),
        ("host->method(host, self, \"launch\", args, 1)", "limit"),
        (&nested(65), "nesting limit of 64"),
    ] {
        probe(&desk, "libprobe.so", &format!("{}; {body}", leave(1)));
        assert_eq!(energies(&desk.launch("probe 0", PROBE).fails(1, &[wanted, "libprobe.so"])), [5, 5, 5]);
    }
    probe(&desk, "libprobe.so", &nested(64));
    desk.launch("probe 0", PROBE).ok();
}

#[test]
fn a_library_that_cannot_be_used_is_set_aside() {
    let desk = Desk::new();
    let check = |wanted: &str| {
        assert_eq!(energies(&desk.launch("red 0", PROBE).fails(2, &["libprobe.so", wanted])), [4, 5, 5]);
    };
    for (flag, wanted) in [
        ("-DVERSION=2", "is for plugin interface 2, and this Popwing has interface 1"),
        ("-Dpopwing_plugin=other", "does not export `popwing_plugin`"),
    ] {
        cc(&desk, "tests/sharing/probe.c", "libprobe.so", &["-DBODY=", flag]);
        check(wanted);
    }
    if OS == "linux" {
        probe(&desk, "libprobe.so", "void nowhere(void); nowhere()");
        check("nowhere");
        let whole = std::fs::read(desk.path("libprobe.so")).unwrap();
        for length in [40, 2000, whole.len() / 2] {
            desk.write("libprobe.so", &whole[..length]);
            check("only part of a library");
        }
    }
    for text in ["", "not a library"] {
        desk.write("libprobe.so", text);
        check("is not a library");
    }
}

#[test]
fn a_packs_library_never_loads_without_permission() {
    let desk = Desk::with(&[("p/pack.toml", "game = \"birds\""), ("p/drill.rhai", &bird("drill", 1))]);
    desk.write("p/native/other-system/libprobe.so", "");
    desk.launch("drill 0", &["--with", "p", "--allow-native"])
        .fails(2, &["no native library for", "other-system"]);
    probe(&desk, &format!("p/native/{OS}-{ARCH}/libprobe{DLL_SUFFIX}"), &leave(2));
    desk.write("p/levels/one.txt", "king");
    probe(&desk, &format!("bare/libprobe{DLL_SUFFIX}"), "");
    for args in [
        &["check", "p"][..],
        &["check", "bare"],
        &["test", "p"],
        &["pack", "p"],
        &["list", "--with", "p"],
        &["run", "birds", "--with", "p"],
        &["run", "p/levels/one.txt"],
        &["install", "p"],
        &["list"],
        &["run", "birds", "--do", "probe 0"],
    ] {
        let run = desk.run(args);
        let said = format!("{}{}", run.out, run.err);
        assert!(said.contains("not sandboxed") && said.contains("--allow-native"), "{args:?}: {said}");
        assert!(!desk.path("loaded").exists(), "{args:?} loaded it");
    }
    assert_eq!(energies(&desk.launch("drill 0", &[]).ok()), [4, 5, 5]);
    assert_eq!(energies(&desk.launch("probe 0", &["--allow-native"]).ok()), [2, 5, 5]);
    assert!(desk.path("loaded").exists());
    desk.run(&["pack", "p", "--allow-native"]).ok();
}

#[test]
fn a_rebuilt_library_takes_over_in_play_and_a_broken_one_does_not() {
    let desk = Desk::with(&[("kings.txt", "king\nking\nking\n")]);
    probe(&desk, "libother.so", &leave(41));
    let mut pty = Pty::start(&desk, &["play", "kings.txt", "--with", "libother.so"]);
    pty.sees("probe").keys(":probe 0\r").sees("♥41");
    probe(&desk, "libother.so", &leave(42));
    pty.sees("Reloaded").keys("probe 1\r").sees("♥42").sees("♥41");
    desk.write("libother.so", "half a build");
    pty.sees("is not a library").keys("red 1\r").sees_no("♥42").keys("probe 2\r").sees("♥42");
}

#[test]
fn the_terminal_is_restored_after_a_crash() {
    for body in ["*(volatile int *)8 = 1", "abort()", "launch(host, self, args, data); abort()"] {
        let desk = Desk::new();
        probe(&desk, "libprobe.so", body);
        let mut pty = Pty::start(&desk, &[&["play", "birds"], PROBE].concat());
        assert_ne!(pty.sees("probe").keys(":probe 0\r").ends(), 0);
    }
}

#[test]
fn a_replay_needs_the_same_build() {
    let desk = Desk::new();
    probe(&desk, "libprobe.so", &leave(41));
    desk.launch("probe 0", &[&["--record", "run.replay"], PROBE].concat()).ok();
    std::fs::remove_file(desk.path("loaded")).unwrap();
    let run = desk.run(&["replay", "run.replay"]);
    assert!(run.status != 0 && run.err.contains("plugin `probe`") && run.err.contains("--with"), "{run:?}");
    assert!(!desk.path("loaded").exists());
    assert_eq!(energies(&desk.run(&[&["replay", "run.replay", "--json"], PROBE].concat()).ok()), [41, 5, 5]);
}
