use super::*;

fn results(desk: &Desk, path: &str) -> Json {
    serde_json::from_str(&desk.read(path)).unwrap()
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_autograders_run_in_a_temporary_folder() {
    let desk = Desk::with(&[("splash.rhai", REFERENCE), ("root/submission/work/splash (1).rhai", NO_LEFT)]);
    let run = desk.run(&["assign", "splash.rhai", "-o", "hw", "--no-audit"]).ok();
    if run.err.contains("which Ubuntu 22.04 does not have") {
        // This build needs a newer system than the image, and must then be left out.
        return assert!(!desk.path("hw/autolab").exists());
    }
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("hw/autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("root/source")).unwrap();
    std::fs::copy(desk.path("root/source/run_autograder"), desk.path("root/run_autograder")).unwrap();
    std::fs::rename(desk.path("hw/autolab"), desk.path("job")).unwrap();
    std::fs::rename(desk.path("job/autograde-Makefile"), desk.path("job/Makefile")).unwrap();
    std::fs::remove_dir_all(desk.path("hw")).unwrap();
    // Autolab gives any upload the assessment's hand-in name.
    for (upload, score) in [(NO_LEFT.into(), 1), (zipped(&[("work/splash.rhai", RIGHT.as_bytes())]), 6)] {
        desk.write("job/handin.c", upload);
        let Ok(output) =
            std::process::Command::new("make").current_dir(desk.path("job")).env_remove("MAKELEVEL").output()
        else {
            break;
        };
        let last = format!("\n{{\"scores\":{{\"Correctness\":{score}}}}}\n");
        assert!(output.stdout.ends_with(last.as_bytes()) && output.stderr.is_empty(), "{output:?}");
    }
    for script in ["source/setup.sh", "./run_autograder"] {
        let mut command = std::process::Command::new("sh");
        command.args(["-c", script]).current_dir(desk.path("root")).env_clear().env("PATH", "/usr/bin:/bin");
        let output = command.env("AUTOGRADER_ROOT", desk.path("root")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    let results = results(&desk, "root/results/results.json");
    assert_eq!([&results["score"], &results["tests"][3]["max_score"]], [1, 3]);
    let words = |key: &str| {
        results["tests"].as_array().unwrap().iter().map(|test| test[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(words("status"), ["failed", "passed", "failed", "failed"]);
    assert_eq!(words("visibility"), ["visible", "after_published", "after_published", "visible"]);
    assert_eq!(words("output_format"), ["text"; 4]);
    has(words("output")[3].as_str().unwrap(), &["Paste this test"]);
}

#[test]
fn gradescopes_results_are_always_written() {
    let desk = with_few_boards();
    desk.write("binary/splash.rhai", b"\x7fELF\0\0\0\x01\x02");
    desk.write("two/a.rhai", RIGHT);
    desk.write("two/b.rhai", NO_LEFT);
    for (submission, why) in
        [("binary", "not plain text"), ("two", "cannot tell"), ("missing", "cannot read")]
    {
        desk.run(&["grade", "hw", submission, "--gradescope", "out/r.json"]).ok();
        let results = results(&desk, "out/r.json");
        assert_eq!((results["score"].as_i64(), results["tests"].as_array().unwrap().len()), (Some(0), 4));
        has(results["output"].as_str().unwrap(), &[why]);
    }
    desk.run(&["grade", "nothing", "two", "--gradescope", "out/r.json"]).fails(2, &["not an assignment"]);
    has(&desk.read("out/r.json"), &["tell your instructor"]);
}

#[test]
fn autolab_gets_its_scores_on_the_last_line() {
    let desk = with_few_boards();
    desk.write("splash.rhai", NO_LEFT);
    let run = desk.run(&["grade", "hw", "splash.rhai", "--autolab"]).ok().says(&["FAIL test_middle"]);
    assert_eq!(run.out.lines().last(), Some(r#"{"scores":{"Correctness":1}}"#));
}

#[test]
fn a_broken_assignment_shows_a_student_nothing_on_autolab_and_still_gives_a_score() {
    let desk = with_few_boards();
    desk.write("handin.c", RIGHT);
    edit(&desk, "hw/private/assignment.toml", "\"Correctness\"", "\"Birds\"");
    edit(&desk, "hw/private/splash.rhai", "[70, 71]", "[70, 72]");
    let run =
        desk.run(&["grade", "hw", "handin.c", "--autolab"]).fails(1, &[]).says(&["tell your instructor"]);
    assert_eq!((run.out.lines().last(), run.err.as_str()), (Some(r#"{"scores":{"Birds":0}}"#), ""));
    lacks(&run.out, &["70", "hidden"]);
}
