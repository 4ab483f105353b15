//! From scores to a transcript: points by hand, partial credit, and the services' own files.

use super::*;

const SHEET: &str = "hw/private/assignment.toml";

#[test]
fn a_canvas_export_gets_its_scores_and_keeps_every_other_byte() {
    let desk = with_few_boards();
    let export = |scores: [&str; 2]| {
        format!(
            "\u{feff}Student,ID,SIS User ID,SIS Login ID,Section,Quiz 1 (7),HW: splash (8),Current Score\n\
             ,,,,,,Manual Posting,\n    Points Possible,,,,,10.00,6.00,(read only)\n\
             \"Example, Ann\",11,0011,ann,\"A, B\",9.50,{},95\n\"Flat, Bo\",12,0012,bo,A,=1,{},\n\
             \"Torn, Cy\",13,,cy,A,,2.00,\n\"Gone, Di\",14,,di,A,,,\n\"Ill, Ed\",15,,ed,A,,EX,\n",
            scores[0], scores[1]
        )
    };
    desk.write("export.csv", export(["", "3.00"]));
    for (name, text) in [
        ("exampleann_11_901_splash.rhai", RIGHT),
        ("flat_bo12_question_77_902_splash.rhai", NO_LEFT),
        ("torncy_13_text.html", "Sorry"),
        ("illed_15_903_splash.rhai", RIGHT),
        ("newflo_16_904_splash.rhai", RIGHT),
    ] {
        desk.write(&format!("dl/{name}"), text);
    }
    let fill =
        |more: &[&str]| desk.run(&[&["grade", "hw", "dl", "--gradebook", "export.csv"], more].concat());
    let left = [
        "Torn, Cy needs review",
        "Gone, Di has no submission",
        "Ill, Ed is excused",
        "newflo 16 matches nobody",
    ];
    fill(&["--csv", "out.csv"]).ok().says(&["Filled 2 scores into `HW: splash (8)`"]).says(&left);
    assert_eq!(desk.read("out.csv"), export(["6", "1"]));
    has(
        &fill(&["--csv", "out.csv", "--column", "quiz 1"]).ok().err,
        &["worth 6, and its column in the gradebook 10"],
    );
    fill(&["--csv", "out.csv", "--column", "Quiz 1", "--scale"]).ok();
    has(&desk.read("out.csv"), &["\"A, B\",10,,95", "bo,A,1.67,3.00,"]);
    fill(&["--csv", "out.csv", "--column", "Quiz 2"]).fails(2, &["`Quiz 1 (7)` or `HW: splash (8)`"]);
    fill(&["--csv", "export.csv"]).fails(2, &["one of this command's inputs"]);
    desk.write("export.csv", "name,score\n");
    fill(&["--csv", "out.csv"]).fails(2, &["is not a Canvas gradebook or a Moodle worksheet"]);
}

#[test]
fn a_moodle_worksheet_goes_by_participant_or_by_group() {
    let desk = with_few_boards();
    edit(&desk, SHEET, "test_hidden_left_end = 1", "test_hidden_left_end = 1.5");
    let worksheet = |scores: [&str; 3]| {
        let header = "Identifier,\"Full name\",Status,Group,Grade,\"Maximum Grade\",\"Grade can be changed\",\"Last modified (grade)\"\r\n";
        let people = [
            ("5", "Ann Example", "", scores[0], "Yes"),
            ("6", "Bo Flat", "Team_A", scores[1], "Yes"),
            ("7", "Cy Torn", "Team_A", scores[2], "Yes"),
            ("8", "Di Gone", "", "", "Yes"),
            ("9", "Ed Shut", "", "", "No"),
        ];
        let row = |(id, name, group, score, open)| {
            format!("\"Participant {id}\",\"{name}\",Submitted,{group},{score},\"6,50\",{open},-\r\n")
        };
        header.to_string() + &people.map(row).concat()
    };
    desk.write("sheet.csv", worksheet([""; 3]));
    for (who, text) in [("Ann Example_5", NO_LEFT), ("Team A_8", RIGHT), ("Ed Shut_9", RIGHT)] {
        desk.write(&format!("dl/{who}_assignsubmission_file/splash.rhai"), text);
    }
    let run = desk.run(&["grade", "hw", "dl", "--gradebook", "sheet.csv", "--csv", "out.csv"]).ok();
    run.says(&["Di Gone has no submission", "Ed Shut has a grade that is locked"]);
    assert_eq!(desk.read("out.csv"), worksheet(["\"1,5\"", "\"6,5\"", "\"6,5\""]));
}

#[test]
fn points_by_hand_count_and_survive_regrading_and_a_second_assign() {
    let desk = with_few_boards();
    edit(&desk, SHEET, "[by_hand]\n", "[by_hand]\nstyle = 2\n");
    edit(&desk, SHEET, "[extra_credit]\n", "[extra_credit]\nsprite = 1\n");
    desk.write("c/ann.rhai", RIGHT);
    desk.write("c/bo.rhai", NO_LEFT);
    desk.write("c/cy/essay.pdf", "%PDF");
    assert_eq!(
        summary(&grade(&desk, &["c"])),
        ["ann 6 needs review", "bo 1 needs review", "cy 0 needs review"]
    );
    let blank =
        "\u{feff}name (format 1),id,style,sprite,final_score,comment\r\nann,,,,,\r\nbo,,,,,\r\ncy,,,,,\r\n";
    assert_eq!(desk.read("hw/by-hand.csv"), blank);
    let filled = "name (format 1);id;style;sprite;final_score;comment;mine\nann;;2;1;;Neat.;x\nbo;;1,5;;;;\ncy;;;;4;;\n";
    desk.write("hw/by-hand.csv", filled);
    assign(&desk, &["teacher/splash.rhai"]).ok();
    has(
        &desk.read("hw/handout/README.md"),
        &["| style, which your instructor marks | 2 |", "| **in all** | 8 |"],
    );
    let rows = grade(&desk, &["c"]);
    assert_eq!(summary(&rows), ["ann 9 graded", "bo 2.5 graded", "cy 4 graded"]);
    has(&desk.read("hw/feedback/ann.txt"), &["9 of 8 points", "Neat.", "sprite (1 of 1, extra credit)"]);
    assert_eq!(desk.read("hw/by-hand.csv"), filled);

    desk.write("di.rhai", RIGHT);
    grade(&desk, &["di.rhai"]);
    has(&desk.read("hw/by-hand.csv"), &["ann;;2;1;;Neat.;x\r\nbo;;1,5;;;;\r\ncy;;;;4;;\r\ndi;"]);
    for (cell, why) in [("\"1,5\"", "`1,5` has a comma"), ("3", "row 2: `style` must be from 0 to 2")] {
        desk.write("hw/by-hand.csv", blank.replace("ann,,", &format!("ann,,{cell}")));
        desk.run(&["grade", "hw", "c"]).fails(2, &[why]);
    }
    desk.run(&["grade", "hw", "di.rhai", "--autolab"]).ok().says(&["6 of 6 points"]);
    edit(&desk, SHEET, "style = 2", "style = 1,5");
    desk.run(&["grade", "hw", "c"]).fails(2, &["the number `1,5` has a comma", "write `1.5`"]);
}

#[test]
fn partial_credit_is_the_share_of_boards_beyond_those_that_come_free() {
    let reference = "fn big(n) { n > 6 }\nfn test_big() { expect(big(9), true); }\nfn random_arguments() { [random(0, 9)] }";
    let desk = assigned("sizes", reference);
    edit(&desk, SHEET, "partial_credit = false", "partial_credit = true");
    edit(&desk, SHEET, "random_arguments = 1", "random_arguments = 10");
    desk.run(&["assign", "hw", "--binary", ".stub"]).ok();
    has(&desk.read("hw/handout/README.md"), &["(each earns its share) | 10 |"]);
    desk.write("near.rhai", "fn big(n) { n > 7 }");
    let test = &grade(&desk, &["near.rhai"])[0]["tests"][1];
    let agreed: f64 = test["output"].as_str().unwrap().split(' ').nth(6).unwrap().parse().unwrap();
    assert!((160.0..200.0).contains(&agreed) && test["score"].as_f64() == Some(agreed / 20.0), "{test}");

    let desk = assigned("shy", "fn launch(t) { if t.energy > 4 { t.hit(1); } }");
    edit(&desk, SHEET, "partial_credit = false", "partial_credit = true");
    check_class(&desk, &[("idle", "fn launch(t) { 0 }", 0), ("endless", "fn launch(t) { loop {} }", 0)]);
}
