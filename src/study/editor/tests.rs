use std::path::Path;

use super::asking::Completions;
use super::*;
use crate::content::Given;

/// Opens a file among others. `§` in its text marks the position that is returned.
fn open_among(others: &[(&str, &str)], path: &str, text: &str) -> (Document, usize) {
    let files = others
        .iter()
        .chain(&[(path, "")])
        .map(|(path, text)| (path.to_string(), text.as_bytes().to_vec()))
        .collect();
    let given = Given::new(Arc::new(crate::content::Memory::new("mine", files)));
    let at = position(text, text.find('§').unwrap_or(0));
    (Document::open(&given, Path::new(path), &text.replace('§', ""), None), at)
}

fn open(path: &str, text: &str) -> (Document, usize) {
    open_among(&[], path, text)
}

fn applied(document: &Document, change: &Change) -> String {
    let text = &document.text;
    format!("{}{}{}", &text[..byte_at(text, change.from)], change.text, &text[byte_at(text, change.to)..])
}

#[test]
fn completion_fits_the_place_in_text_that_does_not_parse() {
    let cases = [
        ("a.rhai", "fn launch(target) { target.§", "energy hit x remove", "pigs push let"),
        ("a.rhai", "fn launch(target) {\n target.§\n pigs();\n}", "energy", "push"),
        ("a.rhai", "fn launch(t) { for p in pigs() { if p.en§ ", "energy", "push"),
        ("a.rhai", "fn launch(t) { pigs().§ }", "len filter", "energy"),
        ("a.rhai", "let shots = 0;\nfn launch(t) { this.§ }", "shots after", "energy x"),
        (
            "a.rhai",
            "const N = 1;\nfn launch(t) { let é = 1; let big = 2; pi§",
            "pigs pig_at t big N random",
            "slot_name hit",
        ),
        ("a.rhai", "fn launch(t) { if true { let gone = 1; } § }", "t", "gone"),
        ("a.rhai", "fn launch(t) { add(\"§", "helmet king", "energy"),
        ("a.rhai", "fn launch(t) { add(\"shielded\", #{ x: 1, § }); }", "shields energy y", "pigs"),
        ("a.rhai", "fn launch(t) { t.kind == \"k§\" }", "king", "green"),
        ("a.rhai", "const COLOR = \"§\";\nfn launch(t) { }", "red pink", "king"),
        ("a.rhai", "const §\nfn launch(t) { }", "SPRITE", "BOARD"),
        ("a.rhai", "fn on_hit(b) { }\nfn on§", "on_tick look", "launch on_command"),
        ("a.rhai", "fn launch(t) { }\nfn test_a() { play(\"§\"); }", "a red wait", "king"),
        ("a.rhai", "fn launch(t) { } // pi§", "", "pigs"),
        (
            "game.rhai",
            "const ROLES = #{ toy: #{ fields: #{ size: 1 } } };\nfn on_tick() { all(\"§",
            "toy",
            "pig",
        ),
        ("game.rhai", "fn §", "on_command", "on_add"),
        ("p.txt", "regular\nhelmet\nki§", "king", "red"),
        ("p.toml", "game = \"birds\"\nrows = [\"king §", "helmet", "title"),
        ("p.toml", "game = \"asteroids\"\n[settings.game]\nsur§", "survival", "title"),
        ("p.toml", "game = \"birds\"\nti§", "title", "king"),
    ];
    for (path, text, wanted, unwanted) in cases {
        let (document, at) = open(path, text);
        let labels: Vec<String> = document.complete(at).items.into_iter().map(|item| item.label).collect();
        let has = |word: &str| labels.iter().any(|label| label == word);
        assert!(wanted.split_whitespace().all(has) && !unwanted.split(' ').any(has), "{text}\n{labels:?}");
    }
}

#[test]
fn hover_signature_and_definition_find_the_helper() {
    let (document, at) = open("a.rhai", "// 🐷\nfn launch(t) { pig_§at(1, [2, 3][0]); }");
    let (hover, definition) = (document.hover(at).unwrap(), document.definition(at).unwrap());
    assert_eq!((hover.usage.as_str(), hover.from, hover.to), ("pig_at(x, y)", 21, 27));
    assert!(
        definition.built_in
            && definition.text[byte_at(&definition.text, definition.from)..].starts_with("pig_at(x, y)")
    );
    let help = document.signature(at + 10).unwrap();
    assert_eq!((help.forms[help.active].usage.as_str(), help.argument), ("pig_at(x, y)", 1));
}

#[test]
fn definitions_lead_to_variables_kinds_and_imports() {
    let others = [("boar.rhai", "const ROLE = \"pig\";"), ("lib/row.rhai", "\nfn left() { 1 }")];
    let cases = [
        ("fn launch(t) { let a = 1; { let a = 2; } print(§a); }", "a.rhai", 19),
        ("fn launch(t) { add(\"bo§ar\", #{}); }", "boar.rhai", 0),
        ("import \"lib/row\" as row;\nfn launch(t) { print(row::le§ft()); }", "row.rhai", 4),
    ];
    for (text, path, from) in cases {
        let (document, at) = open_among(&others, "a.rhai", text);
        let definition = document.definition(at).expect(text);
        assert!(definition.path.ends_with(path) && definition.from == from, "{definition:?}");
    }
}

#[test]
fn each_certain_fix_mends_its_mistake() {
    let bodies = [
        "print(\"🐷\"); t.enrgy -= 1;",
        "t.energy =- 1;",
        "t.energy //= 2;\n",
        "t.hit(1)\nt.hit(2);",
        "n = 1; t.hit(n);",
        "if t.x > 1 and t.y > 1 { }",
        "if True { }",
        "if t.x = 1 { }",
        "print('ab');",
        "print(\"${t.x}\");",
        "t.energy - 1;",
        "add(\"kign\", #{});",
        "for p in pigs { }",
        "# note\n",
        "if t.x > 1; { }",
        "if t.kind == \"King\" { }",
        "t.hit(t.x ^ 2);",
        "let a = pigs(); a.sort(|p| p.energy); print(a);",
        "let n = 0; if t.x > 1 { let n = 1; } t.hit(n);",
        "t.remove;",
    ];
    for body in bodies {
        let document = open("a.rhai", &format!("fn launch(t) {{ {body} }}")).0;
        let marks = document.marks();
        let mended = applied(
            &document,
            marks.first().and_then(|mark| mark.edit.as_ref()).unwrap_or_else(|| panic!("{body}: {marks:?}")),
        );
        assert!(open("a.rhai", &mended).0.marks().is_empty(), "{mended}");
    }
}

#[test]
fn a_level_is_marked_and_other_text_is_not() {
    let document = open("p.toml", "game = \"birds\"\nrows = [\"king kign\"]").0;
    assert!(applied(&document, document.marks()[0].edit.as_ref().unwrap()).ends_with("king king\"]"));
    assert!(open("notes.txt", "The king is hard to beat.").0.marks().is_empty());
    assert_eq!(open("pack.toml", "nmae = \"a\"").0.marks()[0].line, 1);
}

#[test]
fn no_fix_is_offered_where_tidying_moved_the_text() {
    let marks = open("a.rhai", "fn launch(t) { print(\"e\u{301}\"); t.enrgy = 1; }").0.marks();
    assert_eq!((marks.len(), &marks[0].edit), (1, &None));
}

#[test]
fn painting_leaves_the_rest_of_the_file_alone() {
    let document =
        open("a.rhai", "const SPRITE = [\n  \"#.\", // top\n  \".#\",\n  \"##\",\n];\nfn launch(t) {").0;
    assert_eq!(document.sprites()[0].rows, ["#.", ".#", "##"]);
    let change = document.paint_sprite(0, &["r.", ".#", "##", "kk"].map(String::from)).unwrap();
    assert_eq!(
        applied(&document, &change),
        "const SPRITE = [\n  \"r.\", // top\n  \".#\",\n  \"##\",\n  \"kk\",\n];\nfn launch(t) {"
    );

    let cases = [
        ("p.txt", "# é\nking # boss\n.\n", "king helmet .", "# é\nking # boss\nhelmet\n.\n"),
        (
            "p.toml",
            "game = 'birds'\nrows = ['king .']\npar = 2",
            "king ./. helmet",
            "game = 'birds'\nrows = ['king .', '.    helmet']\npar = 2",
        ),
        (
            "p.toml",
            "game = 'gems'\nrows = [\n \"re\",\n \"er\",\n]",
            "r e/x .",
            "game = 'gems'\nrows = [\n \"re\",\n \"x.\",\n]",
        ),
    ];
    for (path, text, cells, wanted) in cases {
        let cells: Vec<Vec<String>> =
            cells.split('/').map(|row| row.split(' ').map(String::from).collect()).collect();
        let document = open(path, text).0;
        let painted = applied(&document, &document.paint_map(&cells).expect(text));
        assert_eq!((painted.as_str(), open(path, &painted).0.map().unwrap().rows), (wanted, cells));
    }
}

#[test]
fn every_question_has_an_answer_at_every_place() {
    let text = "//! é🐷\nimport \"x\" as m;\nlet a = #{ b: [1, `${2}`], };\nfn launch(t) { t?.x.hit(|p| m::f(\"k\", 1.5), ;\n if { \"open";
    for (path, text) in
        [("a.rhai", text), ("levels/p.toml", "game = \"birds\"\n[settings.\n[[entity]]\nkind = \"é")]
    {
        let document = open(path, text).0;
        assert!(!document.marks().is_empty());
        for at in 0..units(text) + 2 {
            let Completions { from, to, .. } = document.complete(at);
            assert!(from <= to && to <= units(text));
            _ = (document.hover(at), document.signature(at), document.definition(at));
        }
    }
}

#[test]
fn a_kind_with_no_sprite_starts_from_its_roles_and_art_is_painted_too() {
    let document = open("a.rhai", "//! Help\nfn launch(t) { }").0;
    assert_eq!(
        document.sprites()[0].rows,
        ["..--...", ".####..", "###wk#.", "#####oo", "#++++o.", ".++++.."]
    );
    let change = document.paint_sprite(0, &["#".into()]).unwrap();
    assert_eq!(applied(&document, &change), "//! Help\nconst SPRITE = [\n    \"#\",\n];\nfn launch(t) { }");

    let document = open("a.art", "popwing art 1\n[main]\n#.\n.#\n\n[other]\nr\n").0;
    let change = document.paint_sprite(0, &["##", ".#", "k."].map(String::from)).unwrap();
    assert_eq!(applied(&document, &change), "popwing art 1\n[main]\n##\n.#\nk.\n\n[other]\nr\n");
}
