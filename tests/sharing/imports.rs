use crate::energies;
use crate::support::Desk;

const WITH: &[&str] = &["--with", "p/drill.rhai"];

fn drill(top: &str, body: &str) -> String {
    format!("{top}\nfn launch(target) {{\n{body}\n}}\n")
}

#[test]
fn each_file_sees_its_own_settings_and_the_games_helpers() {
    let top = "import \"lib/Blows\" as blows;\nconst POWER = blows::power() - 1;\nimport \"top.rhai\" as top;\nconst ONE = top::ONE;";
    let desk = Desk::with(&[
        ("p/drill.rhai", &drill(top, "[0].for_each(|| blows::strike(1)); target.hit(POWER + ONE);")),
        (
            "p/lib/blows.rhai",
            "import \"../top\" as top; const POWER = [2];\nfn power() { POWER[0] * top::ONE }\nfn strike(x) { pig_at(x).hit(power()); }",
        ),
        ("p/top.rhai", "const ONE = 1;"),
    ]);
    assert_eq!(energies(&desk.launch("drill 0; drill 2", WITH).ok()), [3, 1, 3]);
    desk.run(&["check", "p"]).ok();
}

#[test]
fn an_error_names_the_file_that_it_is_in() {
    for (library, wanted) in [
        ("fn act(pig) {\n  pig.enrgy -= 1;\n}", "did you mean `energy`?"),
        ("fn act(pig) {\n  let = 1;\n}", "error"),
        ("fn act(pig) {\n  loop {}\n}", "work limit"),
    ] {
        let desk = Desk::with(&[
            ("p/drill.rhai", &drill("import \"m\" as m;", "m::act(target);")),
            ("p/m.rhai", library),
        ]);
        desk.launch("drill 0", WITH).fails(1, &["m.rhai:2", wanted]);
    }
}

#[test]
fn a_wrong_import_is_explained() {
    let desk = Desk::with(&[
        ("secret.rhai", "const X = 1;"),
        ("p/tools.rhai", "const SIZE = 1; fn act(pig) {} private fn hidden() {}"),
        ("p/a.rhai", "import \"b\" as b;"),
        ("p/b.rhai", "import \"a\" as a;"),
    ]);
    let (tools, absolute) = ("import \"tools\" as m;", format!("import {:?} as m;", desk.path("secret")));
    let mut cases = vec![
        ("import \"../secret\" as m;", "", "outside this script's pack"),
        ("import \"lib/../../secret\" as m;", "", "outside this script's pack"),
        (&absolute, "", "outside this script's pack"),
        ("import \"tolls\" as m;", "", "did you mean `tools`?"),
        ("import \"a\" as m;", "", "import each other: a → b → a"),
        ("import \"tools\";", "", "write `import \"file\" as name;`"),
        ("import \"too\" + \"ls\" as m;", "", "needs a name in quotes"),
        ("", tools, "move it to the top"),
        (tools, "m::atc(target);", "did you mean `act`?"),
        (tools, "m::hidden();", "shares no function `hidden`"),
        (tools, "m::act();", "write `act(pig)`"),
        (tools, "print(m::SIZ);", "did you mean `SIZE`?"),
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../secret.rhai", desk.path("p/link.rhai")).unwrap();
        cases.push(("import \"link\" as m;", "", "outside this script's pack"));
    }
    for (top, body, wanted) in cases {
        desk.write("p/drill.rhai", drill(top, body));
        assert_eq!(energies(&desk.launch("red 0", WITH).fails(1, &[wanted])), [4, 5, 5]);
    }
}

#[test]
fn a_script_imports_up_to_100_files() {
    let desk = Desk::with(&[("p/drill.rhai", &drill("import \"1\" as next;", "target.hit(next::act());"))]);
    let link = |number: usize| format!("import \"{}\" as next; fn act() {{ next::act() }}", number + 1);
    (1..100).for_each(|number| desk.write(&format!("p/{number}.rhai"), link(number)));
    desk.write("p/100.rhai", "fn act() { 2 }");
    assert_eq!(energies(&desk.launch("drill 0", WITH).ok()), [3, 5, 5]);
    desk.write("p/100.rhai", link(100));
    desk.write("p/101.rhai", "fn act() { 2 }");
    desk.launch("drill 0", WITH).fails(1, &["limit of 100 imported files"]);
}

#[test]
fn a_shared_function_may_be_named_nearly_as_a_hook() {
    let desk = Desk::with(&[
        ("p/drill.rhai", &drill("import \"tools\" as tools;", "target.hit(tools::launch_power());")),
        ("p/tools.rhai", "fn launch_power() { 2 }"),
        ("p/lib/spare.rhai", "fn look_right() { 1 }"),
    ]);
    assert_eq!(energies(&desk.launch("drill 0", &["--with", "p"]).ok()), [3, 5, 5]);
    desk.run(&["pack", "p"]).ok();
}

#[test]
fn saving_an_imported_file_is_noticed() {
    let test = "import \"m\" as m; fn launch(target) {} fn test_it() { print(m::WORD); }";
    let desk = Desk::with(&[("drill.rhai", test), ("m.rhai", "const WORD = \"before\";")]);
    let watch = desk.watch(&["drill.rhai"]);
    watch.wait_for("Waiting");
    desk.write("m.rhai", "const WORD = \"after\";");
    watch.wait_for("after");
}
