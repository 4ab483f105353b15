//! No command loses a file: not by a slip in a name, a link or a full disk.

use crate::bird;
use crate::support::Desk;

#[test]
fn an_output_replaces_only_its_own_sort() {
    let drill = bird("drill", 2);
    let kept = [
        ("drill.rhai", &*drill),
        ("pigs.txt", "king"),
        ("other", "king"),
        ("notes.replay", "popwing replay is fun\n"),
    ];
    let desk = Desk::with(&kept);
    for flag in ["--svg", "--record"] {
        for (name, text) in kept {
            desk.run(&["run", "pigs.txt", "--with", "drill.rhai", flag, name])
                .fails(2, &["is left as it is"]);
            assert_eq!(desk.read(name), text);
        }
        for _ in 0..2 {
            desk.run(&["run", "pigs.txt", flag, &format!("out{flag}")]).ok();
        }
    }
    desk.write("level.svg", "king");
    desk.run(&["run", "level.svg", "--svg", "level.svg"]).fails(2, &["one of this command's inputs"]);
    desk.run(&["run", "pigs.txt", "--svg", "both.svg", "--record", "both.svg"])
        .fails(2, &["is left as it is"]);
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through_and_a_pipe_stays_a_pipe() {
    use std::os::unix::fs::{FileTypeExt, symlink};
    let desk = Desk::with(&[("drill.rhai", "// mine")]);
    assert!(std::process::Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    for (link, target) in [("run.replay", "real"), ("piped.replay", "pipe"), ("board.svg", "drill.rhai")] {
        symlink(target, desk.path(link)).unwrap();
    }
    desk.run(&["run", "birds", "--record", "run.replay"]).ok();
    desk.run(&["run", "birds", "--record", "piped.replay"]).fails(2, &["is left as it is"]);
    desk.run(&["run", "birds", "--svg", "board.svg"]).fails(2, &["is a script"]);
    assert!(desk.read("real").starts_with("popwing replay 1\n"));
    assert!(desk.path("run.replay").is_symlink() && desk.path("piped.replay").is_symlink());
    assert!(desk.path("pipe").metadata().unwrap().file_type().is_fifo());
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_every_old_file_whole_and_no_draft() {
    let desk = Desk::with(&[("mine/drill.rhai", &bird("drill", 2))]);
    let commands = [
        ("run birds --svg out/board.svg", desk.path("out/board.svg")),
        ("run birds --record out/run.replay", desk.path("out/run.replay")),
        ("pack mine -o out/mine.zip", desk.path("out/mine.zip")),
        ("docs --definitions out", desk.path("out/popwing.d.rhai")),
        ("install mine", desk.home().join("packs/mine.zip")),
    ];
    for (command, file) in commands {
        desk.run(&command.split(' ').collect::<Vec<_>>()).ok();
        let state = || (std::fs::read(&file).unwrap(), file.parent().unwrap().read_dir().unwrap().count());
        let before = state();
        let output = (std::process::Command::new("sh").arg("-c"))
            .arg(format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {command}"))
            .arg(crate::support::POPWING)
            .current_dir(desk.path(""))
            .env("POPWING_HOME", desk.home())
            .env("POPWING_CLOCK", "off")
            .output()
            .unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write"), "{command}: {output:?}");
        assert!(state() == before, "{command}");
    }
}

#[test]
fn an_install_clears_away_what_killed_ones_left() {
    let desk =
        Desk::with(&[("mine/drill.rhai", &bird("drill", 2)), ("temp/popwing-clone-a/.lock", "in use")]);
    let draft = desk.home().join("packs/.popwing-draft-a");
    std::fs::create_dir_all(draft.parent().unwrap()).unwrap();
    std::fs::write(&draft, "half").unwrap();
    let temp = ["TMPDIR", "TMP"].map(|name| (name, desk.path("temp")));
    assert!(desk.command(&["install", "mine"]).envs(temp).output().unwrap().status.success());
    assert!(!draft.exists() && !desk.path("temp/popwing-clone-a").exists());
}

#[cfg(unix)]
#[test]
fn a_watched_script_that_turns_into_a_pipe_is_reported() {
    let desk = Desk::with(&[("drill.rhai", &bird("drill", 2))]);
    let watch = desk.watch(&["drill.rhai"]);
    watch.wait_for("Waiting for a save");
    assert!(std::process::Command::new("mkfifo").arg(desk.path("pipe")).status().unwrap().success());
    std::fs::rename(desk.path("pipe"), desk.path("drill.rhai")).unwrap();
    watch.wait_for("is a pipe or a device");
}
