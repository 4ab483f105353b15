use super::*;

fn results(desk: &Desk, path: &str) -> Json {
    serde_json::from_str(&desk.read(path)).unwrap()
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
fn the_gradescope_zip_runs_under_a_temporary_root() {
    let desk = Desk::with(&[("splash.rhai", REFERENCE), ("root/submission/work/splash (1).rhai", NO_LEFT)]);
    let run = desk.run(&["assign", "splash.rhai", "-o", "hw"]).ok();
    if run.err.contains("which Ubuntu 22.04 does not have") {
        // This build needs a newer system than the image, and must then be left out.
        return assert!(!desk.path("hw/autograder.zip").exists());
    }
    let mut zip = zip::ZipArchive::new(std::fs::File::open(desk.path("hw/autograder.zip")).unwrap()).unwrap();
    zip.extract(desk.path("root/source")).unwrap();
    std::fs::copy(desk.path("root/source/run_autograder"), desk.path("root/run_autograder")).unwrap();
    std::fs::remove_dir_all(desk.path("hw")).unwrap();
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
