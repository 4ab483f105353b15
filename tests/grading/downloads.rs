use super::*;

const GOOD: &[u8] = RIGHT.as_bytes();
const POOR: &[u8] = NO_LEFT.as_bytes();
const MB: usize = 1024 * 1024;

#[test]
fn moodles_download_gives_a_row_for_each_student() {
    let desk = with_few_boards();
    let utf16: Vec<u8> = format!("\u{feff}{RIGHT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let finder = zipped(&[("work/splash.rhai", GOOD), ("__MACOSX/work/._splash.rhai", b"\0")]);
    let download = zipped(&[
        ("Ann Example_1_assignsubmission_file/SPLASH.rhai.txt", &utf16),
        ("Ann Example_2_assignsubmission_file_/splash (1).rhai", POOR),
        ("Bo Flat_3_assignsubmission_file_splash_Flat_Bo.rhai", GOOD),
        ("Bo Flat_3_assignsubmission_onlinetext_onlinetext.html", b"Hello"),
        ("Cy Torn_4_assignsubmission_file/a.rhai", GOOD),
        ("Cy Torn_4_assignsubmission_file/b.rhai", POOR),
        ("Di Essay_5_assignsubmission_file/essay.pdf", b"%PDF-"),
        ("Ed Broken_6_assignsubmission_file/work.zip", b"PK"),
        ("Zoe\u{308} Zipper_7_assignsubmission_file\\work.zip", &finder),
    ]);
    desk.write("all.zip", download);
    let rows = grade(&desk, &["all.zip", "--csv", "g.csv"]);
    let wanted = [
        "Ann Example 6 graded",
        "Ann Example 1 graded",
        "Bo Flat 6 graded",
        "Cy Torn 0 needs review",
        "Di Essay 0 needs review",
        "Ed Broken 0 needs review",
        "Zoë Zipper 6 graded",
    ];
    assert_eq!(summary(&rows), wanted);
    let csv = desk.read("g.csv");
    assert!(csv.starts_with("\u{feff}name,id,score,max_score,status,"));
    has(&csv, &["Zoë Zipper,7,6,6,graded", "cannot tell which file is meant: `a.rhai` or `b.rhai`"]);
    has(&csv, &["no script was handed in", "cannot read `work.zip`"]);
    has(&desk.read("hw/feedback/Ann Example_2.txt"), &["1 of 6"]);
    assert_eq!(std::fs::read_dir(desk.path("hw/feedback")).unwrap().count(), wanted.len());
}

#[test]
fn canvass_download_is_read_zipped_unpacked_or_file_by_file() {
    let desk = with_few_boards();
    let files: [(&str, &[u8]); 4] = [
        ("exampleann_11_901_notes.rhai", b"// Ideas"),
        ("exampleann_11_902_splash-1.rhai", GOOD),
        ("flatbo_LATE_12_903_mine.rhai", POOR),
        ("torncy_13_text.html", b"Sorry"),
    ];
    desk.write("all.zip", zipped(&files));
    let paths = files.map(|(name, _)| format!("all/inner/{name}"));
    paths.iter().zip(files).for_each(|(path, (_, bytes))| desk.write(path, bytes));
    for args in [&["all.zip"][..], &["all"], &paths.each_ref().map(String::as_str)] {
        let rows = grade(&desk, args);
        assert_eq!(summary(&rows), ["exampleann 6 graded", "flatbo 1 graded", "torncy 0 needs review"]);
        assert_eq!([&rows[1]["id"], &rows[1]["note"]], ["12", "late"]);
    }
}

#[test]
fn a_plain_folder_is_a_class_or_one_student_by_what_it_holds() {
    let desk = with_few_boards();
    for (name, bytes) in [
        ("c/ann/splash.rhai", GOOD),
        ("c/ann/notes.rhai", b"// Ideas"),
        ("c/bo/deep/splash.rhai", POOR),
        ("c/cy.zip", &zipped(&[("../../splash.rhai", GOOD)])),
        ("c/hw_1_2_di.rhai", GOOD),
        ("c/hw_1_2_ed.rhai", POOR),
        ("c/old.csv", b""),
    ] {
        desk.write(name, bytes);
    }
    std::fs::create_dir(desk.path("c/flo")).unwrap();
    let all = [
        "ann 6 graded",
        "bo 1 graded",
        "cy 6 graded",
        "flo 0 needs review",
        "hw_1_2_di 6 graded",
        "hw_1_2_ed 1 graded",
    ];
    assert_eq!(summary(&grade(&desk, &["c"])), all);
    assert_eq!(summary(&grade(&desk, &["c/ann"])), all[..1]);
    assert_eq!(summary(&grade(&desk, &["c/ann/splash.rhai", "c/bo", "c/cy.zip"])), all[..3]);
    desk.run(&["grade", "hw", "nowhere"]).fails(2, &["no file `nowhere`"]);
}

#[test]
fn names_stay_text_in_the_spreadsheet_and_the_terminal() {
    let desk = with_few_boards();
    let names =
        ["=1+1.rhai", "@a;-b.rhai", "a\x1b[2J\n.rhai", "nul.rhai", "Ann.rhai", "ann.rhai", "../x.rhai"];
    desk.write("all.zip", zipped(&names.map(|name| (name, GOOD))));
    let run = desk.run(&["grade", "hw", "all.zip", "--csv", "g.csv"]).ok();
    let csv = desk.read("g.csv");
    has(&csv, &["\n'=1+1,", ",'=1+1.rhai,", "\n'@a;'-b,"]);
    lacks(&(csv + &run.out), &["\x1b"]);
    assert_eq!(std::fs::read_dir(desk.path("hw/feedback")).unwrap().count(), names.len());
    assert!(desk.path("hw/feedback/nul_.txt").exists());
}

#[cfg(unix)]
#[test]
fn a_link_to_the_reference_is_not_followed() {
    let desk = with_few_boards();
    std::fs::create_dir(desk.path("ann")).unwrap();
    std::os::unix::fs::symlink("../hw/private/splash.rhai", desk.path("ann/splash.rhai")).unwrap();
    assert_eq!(summary(&grade(&desk, &["ann"])), ["ann 0 needs review"]);
}

#[test]
fn a_limit_on_size_or_nesting_spoils_only_its_own_row() {
    let desk = with_few_boards();
    let padded = |length: usize| format!("{RIGHT}{}", "\n".repeat(length - RIGHT.len())).into_bytes();
    let nested = |depth: usize| {
        (1..depth).fold(zipped(&[("splash.rhai", GOOD)]), |inner, _| zipped(&[("in.zip", &inner)]))
    };
    let (full, names) = (padded(MB), (0..33).map(|n| format!("{n}.rhai")).collect::<Vec<_>>());
    let swollen = zipped(&names.iter().map(|name| (name.as_str(), &full[..])).collect::<Vec<_>>());
    let files: [(&str, &[u8]); 5] = [
        ("a.rhai", &full),
        ("b.rhai", &padded(MB + 1)),
        ("c.zip", &nested(3)),
        ("d.zip", &nested(4)),
        ("e.zip", &swollen),
    ];
    desk.write("all.zip", zipped(&files));
    let rows = grade(&desk, &["all.zip"]);
    assert_eq!(
        summary(&rows),
        ["a 6 graded", "b 0 needs review", "c 6 graded", "d 0 needs review", "e 0 needs review"]
    );
    for (row, limit) in [(1, "limit of 1 MB"), (3, "limit of 3 zips"), (4, "limit of 32 MB")] {
        has(rows[row]["note"].as_str().unwrap(), &[limit]);
    }
}

#[test]
fn the_starter_and_earlier_tries_are_passed_over_and_a_real_doubt_is_marked() {
    let desk = with_few_boards();
    let starter = desk.read("hw/handout/splash.rhai").replace('\n', "\r\n");
    let other = "fn launch(t) { t.hit(2); }\nfn test_it() { given([3]); play(\"drill 0\"); expect(energies(), [1]); }";
    for (name, text) in [
        ("ann_11_901_splash", NO_LEFT),
        ("ann_11_950_splash-2", RIGHT),
        ("bo_12_902_splash", &starter),
        ("bo_12_903_mine", RIGHT),
        ("cy_13_904_splash", &starter),
        ("di_14_905_splash", NO_LEFT),
        ("di_14_906_final", RIGHT),
        ("ed_15_907_drill", other),
        ("flo_16_908_drill", other),
        ("flo_16_909_splash", RIGHT),
        ("gus_17_910_red", "fn launch(t) { t.hit(1); }"),
        ("hal_18_911_splash", RIGHT),
        ("ida_19_911_splash", RIGHT),
        ("team_1_20_912_splash", RIGHT),
    ] {
        desk.write(&format!("dl/{name}.rhai"), text);
    }
    let rows = grade(&desk, &["dl"]);
    let wanted = "ann 6 graded, bo 6 graded, cy 0 needs review, di 1 needs review, ed 0 needs review, \
        flo 6 graded, gus 0 needs review, hal 6 graded, ida 6 graded, team_1 6 graded";
    assert_eq!((summary(&rows).join(", ").as_str(), &rows[9]["id"]), (wanted, &"20".into()));
    has(&desk.read("hw/feedback/ann_11.txt"), &["File: splash-2.rhai\nNot graded: splash.rhai"]);
    has(rows[4]["note"].as_str().unwrap(), &["`drill.rhai` seems to be for another assignment"]);
}

#[test]
fn what_is_inside_one_path_cannot_pass_as_another_student() {
    let desk = with_few_boards();
    desk.write("c/ann.zip", zipped(&[("bo/splash.rhai", POOR), ("cy/splash.rhai", POOR)]));
    desk.write("c/bo/splash.rhai", GOOD);
    desk.write("c/di.zip", zipped(&[("Bo_7_assignsubmission_file/splash.rhai", POOR)]));
    let rows = grade(&desk, &["c/ann.zip", "c/bo", "c/di.zip"]);
    assert_eq!(summary(&rows), ["ann/bo 1 graded", "ann/cy 1 graded", "bo 6 graded", "di/Bo 1 graded"]);
    assert_eq!(rows[3]["id"], "");
    has(&desk.read("hw/feedback/bo.txt"), &["6 of 6"]);
}

#[test]
fn blackboard_brightspace_and_gradescope_give_a_row_for_each_student() {
    let desk = with_few_boards();
    let check = |files: &[(&str, &[u8])], wanted: &[&str], ids: &[&str]| {
        desk.write("all.zip", zipped(files));
        let rows = grade(&desk, &["all.zip"]);
        assert_eq!(summary(&rows), wanted);
        assert_eq!(rows.iter().map(|row| row["id"].as_str().unwrap()).collect::<Vec<_>>(), ids);
    };
    check(
        &[
            ("#1_Lab_ann_attempt_2025-03-01-10-11-12.txt", b"Name: Ann Example (ann)\nAssignment: #1_Lab\n"),
            ("#1_Lab_ann_attempt_2025-03-01-10-11-12_splash.rhai", POOR),
            ("#1_Lab_ann_attempt_2025-03-02-09-00-00.txt", b"Name: Ann Example (ann)\n"),
            ("#1_Lab_ann_attempt_2025-03-02-09-00-00_mine.rhai", GOOD),
            ("#1_Lab_b_flat_attempt_2025-03-01-10-11-12_splash.rhai", GOOD),
            ("#1_Lab_b_flat_attempt_2025-03-03-10-11-12_essay.pdf", b"%PDF"),
        ],
        &["Ann Example 6 graded", "b_flat 6 needs review"],
        &["ann", "b_flat"],
    );
    check(
        &[
            ("11-500 - Ann Example - Feb 28, 2025 1159 PM/splash.rhai", POOR),
            ("11-500 - Ann Example - Mar 1, 2025 905 AM/splash.rhai", POOR),
            ("11-500 - Ann Example - Mar 1, 2025 1011 AM/splash.rhai", GOOD),
            ("12-500 - Bo Flat - Mar 1, 2025 1011 AM - splash.rhai", POOR),
            ("index.html", b"<html></html>"),
        ],
        &["Ann Example 6 graded", "Bo Flat 1 graded"],
        &["11", "12"],
    );
    let roster = b"---\nsubmission_1:\n  :submitters:\n  - :name: Ann Example\n    :sid: '011'\n  - :name: Bo Flat\n    :sid: '012'\n";
    check(
        &[
            ("assignment_9_export/submission_metadata.yml", roster),
            ("assignment_9_export/submission_1/splash.rhai", GOOD),
            ("assignment_9_export/submission_2/splash.rhai", POOR),
        ],
        &["Ann Example 6 graded", "Bo Flat 6 graded", "submission_2 1 graded"],
        &["011", "012", ""],
    );
}
