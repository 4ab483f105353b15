use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

fn tree(text: &str) -> Tree {
    Tree::new(&File::new("a.rhai", text))
}

fn shape(code: Code) -> String {
    match code.parts().map(shape).collect::<Vec<_>>().join(" ") {
        parts if parts.is_empty() => code.text().to_string(),
        parts => format!("({} {parts})", code.name()),
    }
}

#[test]
fn operators_bind_as_in_rhai() {
    let tree = tree("a = -b ** 2 + c.d[0].e(1e-6) * 3 < 4 ?? 5 && f !in 0..g ^ 1");
    let wanted = "(= a (^ (&& (< (+ (** (- b) 2) (* (e ([ (d c) 0) 1e-6) 3)) (?? 4 5)) (!in f (.. 0 g))) 1))";
    assert_eq!((shape(tree.root().part(0)).as_str(), tree.is_whole), (wanted, true));
}

#[test]
fn a_read_sees_the_last_certain_change_and_those_of_its_loop() {
    let tree = tree("let a = 1; a = 2; if c { a = 3; } while c { print(a); a = 4; } a = 5;");
    let read = tree.all().find(|code| code.is_part(0, Form::Call)).unwrap();
    let seen: Vec<&str> = read.reached_by().map(|write| write.parent().text()).collect();
    assert_eq!(seen, ["a = 2", "a = 3", "a = 4"]);
}

#[test]
fn endless_nesting_is_cut_off() {
    for piece in ["(", "{", "-", "a.", "a+", "if a {} else ", "|| ", "`${", "switch a { 1 => ", "#{a:"] {
        assert!(!tree(&piece.repeat(5_000)).is_whole, "{piece}");
    }
}

const PIECES: &str = "fn f ( ) { } [ ] #{ ; , : . = == => + - ! \" ` ${ // \n let if else for in while loop do \
    this x 1 1.5 é switch try catch import as | || _ return \"a\" .. :: ?.";

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_a_sound_tree(
        pieces in prop::collection::vec(prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), 0..16),
    ) {
        let tree = tree(&pieces.join(" "));
        prop_assert_eq!(tree.all().len(), tree.nodes.len());
        for code in tree.all() {
            prop_assert!(code.text().len() + code.name().len() <= 2 * tree.file.text.len());
            prop_assert!(code.parent().holds(code) && (code.parent() != code || code == tree.root()));
        }
    }
}
