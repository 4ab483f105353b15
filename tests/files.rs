//! Levels and scripts as people save them, the messages for bad ones, and the examples in their docs.

mod support;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use support::{Desk, repo};

const PIGS: [&str; 5] = ["regular", "helmet", "moustache", "king", "."];

/// One way to save the same lines.
#[derive(Debug, Clone)]
struct Form {
    encoding: usize,
    line_end: &'static str,
    ends_last_line: bool,
    space: &'static str,
    between_lines: &'static str,
    case: usize,
}

fn forms() -> impl Strategy<Value = Form> {
    let one_of = |items: &[&'static str]| prop::sample::select(items.to_vec());
    let parts = (
        0..6usize,
        one_of(&["\n", "\r\n", "\r"]),
        any::<bool>(),
        one_of(&["", " ", "\t", "\u{a0}"]),
        one_of(&["", "\n", "# déjà vu, 豚, свинья\n"]),
        0..3usize,
    );
    parts.prop_map(|(encoding, line_end, ends_last_line, space, between_lines, case)| Form {
        encoding,
        line_end,
        ends_last_line,
        space,
        between_lines,
        case,
    })
}

impl Form {
    fn word(&self, word: &str) -> String {
        [word.to_string(), word.to_uppercase(), word[..1].to_uppercase() + &word[1..]][self.case].clone()
    }

    fn save(&self, lines: &[String]) -> Vec<u8> {
        let lines: Vec<String> =
            lines.iter().map(|line| format!("{1}{0}{line}{0}", self.space, self.between_lines)).collect();
        let text =
            (lines.join("\n") + if self.ends_last_line { "\n" } else { "" }).replace('\n', self.line_end);
        let marked = format!("\u{feff}{text}");
        match self.encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            4 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.chars().map(|c| u8::try_from(c).unwrap_or(b'?')).collect(),
        }
    }
}

/// Rows of equal length, each starting with a pig.
fn grids() -> impl Strategy<Value = Vec<Vec<&'static str>>> {
    let row = (0..4usize, 0..5usize, 0..5usize).prop_map(|(a, b, c)| vec![PIGS[a], PIGS[b], PIGS[c]]);
    prop::collection::vec(row, 1..4)
}

fn placed(rows: &[Vec<&str>]) -> Vec<Value> {
    let cells = rows
        .iter()
        .enumerate()
        .flat_map(|(y, row)| row.iter().enumerate().map(move |(x, kind)| json!([kind, x, y])));
    cells.filter(|cell| cell[0] != ".").collect()
}

fn read(name: &str, bytes: Vec<u8>) -> Vec<Value> {
    let desk = Desk::new();
    desk.write(&format!("mes cochons é/{name}"), bytes);
    let state = desk.run(&["run", &format!("mes cochons é/{}", name.to_lowercase()), "--json"]).ok().json();
    state["entities"].as_array().unwrap().iter().map(|pig| json!([pig["kind"], pig["x"], pig["y"]])).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_text_level_reads_the_same_in_every_form(rows in grids(), form in forms(), comma in prop::sample::select(vec![" ", ",", ", ", "\t", ";", "\u{a0}", "\n"])) {
        let lines: Vec<String> = rows.iter().map(|row| row.iter().map(|pig| form.word(pig)).collect::<Vec<_>>().join(comma)).collect();
        let wanted = if comma == "\n" { placed(&[rows.concat()]) } else { placed(&rows) };
        prop_assert_eq!(read(&form.word("pigs.txt"), form.save(&lines)), wanted);
    }

    #[test]
    fn a_toml_level_reads_the_same_in_every_form(rows in grids(), form in forms(), as_entities in any::<bool>()) {
        let pair = |key: &str, value: String| format!("{1}{0}={0}{value}", form.space, form.word(key));
        let quoted = |text: &str| format!("\"{}\"", form.word(text));
        let mut lines = vec![pair("game", quoted("birds"))];
        if as_entities {
            for cell in placed(&rows) {
                lines.push(format!("[[{}]]", form.word("entity")));
                lines.extend([pair("kind", quoted(cell[0].as_str().unwrap())), pair("x", cell[1].to_string()), pair("y", cell[2].to_string())]);
            }
        } else {
            lines.push(pair("rows", "[".into()));
            lines.extend(rows.iter().map(|row| quoted(&row.join(", ")) + ",").chain(["]".into()]));
        }
        prop_assert_eq!(read(&form.word("pigs.toml"), form.save(&lines)), placed(&rows));
    }

    #[test]
    fn a_script_runs_the_same_in_every_form(form in forms()) {
        let form = Form { between_lines: if form.between_lines.len() > 1 { "// déjà vu, 豚\n" } else { form.between_lines }, ..form };
        let desk = Desk::new();
        desk.write(&form.word("drill.rhai"), form.save(&["fn launch() {", "add_score(7); // seven", "}"].map(String::from)));
        let state = desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill", "--json"]).ok().json();
        prop_assert_eq!(&state["score"], 7);
    }
}

#[test]
fn accents_match_whether_joined_or_apart() {
    let spellings = ["b\u{e9}b\u{e9}", "be\u{301}be\u{301}"];
    for (file, word) in spellings.into_iter().flat_map(|file| spellings.map(|word| (file, word))) {
        let level = format!("game = 'birds'\nrows = ['{word}']\n[settings.'{word}']\nenergy = 4");
        let script = "const ROLE = \"pig\"; const ENERGY = 1; let energy = ENERGY;";
        let desk = Desk::with(&[(&format!("{file}.rhai"), script), ("a.toml", &level)]);
        let state = desk.run(&["run", "a.toml", "--with", &format!("{word}.rhai"), "--json"]).ok().json();
        assert_eq!(
            [&state["entities"][0]["kind"], &state["entities"][0]["energy"]],
            [&json!(spellings[0]), &json!(4)]
        );
    }
}

#[test]
fn a_script_saved_with_a_hidden_txt_ending_works() {
    let desk = Desk::with(&[("drill.rhai.txt", "fn launch() { }")]);
    desk.run(&["run", "birds", "--with", "drill.rhai", "--do", "drill"]).ok();
    desk.run(&["check", "drill.rhai.txt"]).ok();
}

#[test]
fn a_bad_level_gets_one_message_with_its_line_cause_and_fix() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("a.txt", "regular\nhelmit\n", &["a.txt:2:1", "no kind `helmit`", "did you mean `helmet`?"]),
        ("a.txt", "# nothing\n", &["a.txt:1:1", "this level is empty"]),
        ("a.txt", "My first level\nregular\nking\n", &["a.txt:1:1", "if this line is a title"]),
        ("a.txt", "regular red\n", &["a.txt:1:9", "`red` is a bird"]),
        ("a.txt", "{\\rtf1 regular}", &["a.txt", "rich text"]),
        ("a.txt", "```\nregular\n```", &["a.txt:1:1", "Markdown code fence"]),
        ("a.toml", "My level\ngame = 'birds'", &["a.toml:1:", "if this line is a title"]),
        ("a.toml", "game = “birds”", &["a.toml:1:", "straight quotes"]),
        ("a.toml", "game = 'brids'", &["a.toml:1:8", "did you mean `birds`?"]),
        ("a.toml", "game = 'birds'\nrow = ['king']", &["a.toml:2:1", "did you mean `rows`?"]),
        ("a.toml", "format = 2\nfuture = 1", &["a.toml:1:10", "format 2", "newer Popwing"]),
        ("a.toml", "rows = ['king']\n[settings.red]\ndamge = 2", &["a.toml:3:1", "did you mean `damage`?"]),
        ("a.toml", "rows = ['king']\n[settings.red]\ndamage = 'x'", &["a.toml:3:1", "must be a number"]),
        ("a.toml", "rows = ['king']\n[settings.rde]\ndamage = 2", &["a.toml:2:11", "did you mean `red`?"]),
        ("a.toml", "[[entity]]\nkind = 'king'\nenrgy = 2", &["a.toml:3:1", "did you mean `energy`?"]),
        ("a.toml", "game = 'asteroids'\nspawn = ['wave']", &["a.toml:2:10", "did you mean `waves`?"]),
        ("a.toml", "[[entity]]\nkind = 'king'\nx = 5000000", &["a.toml:2:8", "board size limit"]),
    ];
    for (name, text, parts) in cases {
        let run = Desk::with(&[(name, text)]).run(&["run", name]).fails(2, parts);
        assert_eq!(run.err.matches("error:").count(), 1, "{}", run.err);
    }
    Desk::with(&[("pigs.txt", "king")]).run(&["run", "pgis.txt"]).fails(2, &["did you mean `pigs.txt`?"]);
}

fn code_blocks(page: &str, language: &str) -> Vec<String> {
    let text = std::fs::read_to_string(repo(page)).unwrap();
    let blocks =
        text.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix(&format!("{language}\n")));
    let blocks: Vec<String> = blocks.map(str::to_string).collect();
    assert!(!blocks.is_empty());
    blocks
}

#[test]
fn the_examples_in_the_docs_work() {
    for script in code_blocks("docs/rhai-for-python.md", "rust") {
        let desk = Desk::with(&[("example.rhai", &script)]);
        desk.run(&["test", "example.rhai", "--game", "birds"]).ok();
        desk.run(&["check", "example.rhai", "--game", "birds"]).ok();
    }
    for (language, name) in [("text", "a.txt"), ("toml", "a.toml")] {
        for level in code_blocks("docs/levels.md", language) {
            Desk::with(&[(name, &level)]).run(&["run", name, "--ticks", "1", "--json"]).ok();
        }
    }
}
