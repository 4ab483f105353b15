//! Nothing is lost to a full disk or a slip of the finger, and nothing is left running.

use super::*;

#[test]
fn an_output_never_replaces_an_input_a_script_or_a_level() {
    let desk = with_few_boards();
    desk.write("ann.rhai", RIGHT);
    desk.write("levels/ann.txt", "regular king");
    desk.write("all.zip", zipped(&[("ann.rhai", RIGHT.as_bytes())]));
    for victim in
        ["ann.rhai", "levels/ann.txt", "all.zip", "hw/private/assignment.toml", "hw/private/snapshot.json"]
    {
        let before = std::fs::read(desk.path(victim)).unwrap();
        for option in ["--csv", "--gradescope"] {
            desk.run(&["grade", "hw", "all.zip", option, victim]).fails(2, &["is left as it is"]);
        }
        assert_eq!(std::fs::read(desk.path(victim)).unwrap(), before);
    }
    desk.run(&["grade", "hw", "ann.rhai", "--feedback", "levels"]).fails(2, &["is not feedback"]);
    assert_eq!(desk.read("levels/ann.txt"), "regular king");
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_old_grades_and_the_old_assignment() {
    let desk = with_few_boards();
    // The limit is in blocks of 512 bytes.
    let with_room = |blocks: usize, args: &str| {
        let script = format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" {args}");
        let mut sh = std::process::Command::new("sh");
        sh.args(["-c", &script, support::POPWING]).current_dir(desk.path(""));
        let output = sh.env("POPWING_HOME", desk.home()).env("POPWING_CLOCK", "off").output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{output:?}");
    };
    desk.write("ann.rhai", RIGHT);
    grade(&desk, &["ann.rhai", "--csv", "g.csv"]);
    let kept = [
        "g.csv",
        "hw/feedback/ann.txt",
        "hw/handout/splash.rhai",
        "hw/private/splash.rhai",
        "hw/private/snapshot.json",
    ];
    let before = kept.map(|name| desk.read(name));
    desk.write("ann.rhai", NO_LEFT);
    edit(&desk, "teacher/splash.rhai", "test_middle", "test_centre");
    with_room(0, "grade hw ann.rhai --csv g.csv");
    for (blocks, folder) in [(0, "hw"), (8, "hw"), (8, "new")] {
        with_room(blocks, &format!("assign teacher/splash.rhai -o {folder} --binary .stub"));
    }
    assert_eq!(kept.map(|name| desk.read(name)), before);
    assert_eq!(summary(&grade(&desk, &["ann.rhai"])), ["ann 1 graded"]);
    desk.run(&["assign", "teacher/splash.rhai", "-o", "new", "--binary", ".stub", "--no-audit"]).ok();
}

#[cfg(target_os = "linux")]
mod workers {
    use std::process::{Child, Command, Stdio};

    use super::*;

    fn wait_for(found: &dyn Fn() -> Option<String>) -> String {
        let tries = (0..12_000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
        tries.filter_map(|_| found()).next().expect("it never happened")
    }

    /// After the name come the state, the parent, and at 11 the processor time in ticks.
    fn stat(pid: &str) -> Option<Vec<String>> {
        let text = std::fs::read_to_string(format!("/proc/{pid}/stat")).ok()?;
        Some(text.rsplit_once(") ")?.1.split(' ').map(str::to_string).collect())
    }

    /// Each board stays under the work limit, and all of them together take minutes.
    fn grade_slowly(desk: &Desk) -> Child {
        edit(desk, "hw/private/assignment.toml", "boards = 15", "boards = 2000");
        edit(desk, "hw/private/assignment.toml", "work = 1000000", "work = 10000000");
        desk.write("slow.rhai", RIGHT.replacen('{', "{ let n = 0; for i in 0..4000000 { n += i; }", 1));
        let mut command = desk.command(&["grade", "hw", "slow.rhai", "--csv", "g.csv"]);
        command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
    }

    /// A worker of this grader's that is well under way.
    fn worker_of(grader: &Child, other_than: &str) -> String {
        let is_busy =
            |stat: Vec<String>| stat[1] == grader.id().to_string() && stat[11].parse::<u64>().unwrap() > 30;
        wait_for(&|| {
            let entries = std::fs::read_dir("/proc").ok()?.flatten();
            let mut pids = entries.filter_map(|entry| entry.file_name().into_string().ok());
            pids.find(|pid| pid != other_than && stat(pid).is_some_and(is_busy))
        })
    }

    #[test]
    fn killing_grade_leaves_no_worker() {
        let desk = with_few_boards();
        let mut grader = grade_slowly(&desk);
        let worker = worker_of(&grader, "");
        grader.kill().unwrap();
        grader.wait().unwrap();
        wait_for(&|| stat(&worker).is_none_or(|stat| stat[0] == "Z").then(String::new));
    }

    #[test]
    fn a_submission_that_is_stopped_twice_needs_review_and_gets_no_score_for_the_rest() {
        let desk = with_few_boards();
        let (mut grader, mut worker) = (grade_slowly(&desk), String::new());
        for _ in 0..2 {
            worker = worker_of(&grader, &worker);
            assert!(
                Command::new("sh").args(["-c", &format!("kill -9 {worker}")]).status().unwrap().success()
            );
        }
        assert!(grader.wait().unwrap().success());
        let csv = desk.read("g.csv");
        has(&csv, &[",needs review,", "stopped by the clock or a crash"]);
        assert!(csv.ends_with(",\r\n"), "{csv}");
    }
}
