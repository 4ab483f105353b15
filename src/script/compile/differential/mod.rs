//! Generated programs must do the same compiled as in Rhai's evaluator: value, prints, state and error.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::rc::Rc;

use crate::base::{Cause, File};
use crate::script::run::runtime::IS_COMPILER_OFF_HERE;
use crate::script::{Import, Origin, Runtime, Source, Subject};
use crate::world::{Board, Layout, Random, World};

const LIBRARY: &str =
    "const BASE = 6; fn scaled(n) { 12 / n * BASE } fn reversed(list) { list.reverse(); list }";

const START: &str = r#"let i = 1; let j = 2; let f = 0.5; let b = true; let s = "ab,c"; let v = (); let a = [1, 2, 3];
let g = [[1, 2, 3], a, [0, 0, 7]]; let m = #{ k: 4, in_: [1, 2, 3] }; let es = all("dot"); let e = es[1]; let u = twice;
let o = #{ n: 1, step: |by| { this.n += by; this.n } };"#;

/// Programs in one file, which share the cost of loading it.
const BATCH: usize = 20;

struct Generator {
    random: Random,
    /// For each sort: the forms that end, and all the others.
    forms: BTreeMap<char, [Vec<&'static str>; 2]>,
}

impl Generator {
    fn new() -> Self {
        let mut forms: BTreeMap<char, [Vec<&str>; 2]> = BTreeMap::new();
        for line in
            include_str!("grammar.txt").lines().filter(|line| !line.is_empty() && !line.starts_with('#'))
        {
            let known = forms.entry(char::from(line.as_bytes()[0])).or_default();
            known[usize::from(!known[0].is_empty())].extend(line[2..].split(" ¦ "));
        }
        Self { random: Random::new(0), forms }
    }

    fn write(&mut self, text: &mut String, mut sort: char, depth: usize) {
        // Now and then a value of the wrong sort makes an error.
        if "IFBSAM".contains(sort) && self.random.index(60) == 0 {
            sort = 'V';
        }
        let forms = &self.forms[&sort];
        let goes_on = !forms[1].is_empty() && self.random.index(4) < depth;
        let forms = &forms[usize::from(goes_on)];
        let mut parts = forms[self.random.index(forms.len())].split('@');
        text.push_str(parts.next().unwrap());
        for part in parts {
            self.write(text, char::from(part.as_bytes()[0]), depth.saturating_sub(1));
            text.push_str(&part[1..]);
        }
    }

    fn program(&mut self, seed: u64) -> String {
        self.random = Random::new(seed);
        let mut text = format!("fn program_{seed}() {{\n{START}\n");
        for _ in 0..=self.random.index(6) {
            let is_tried = self.random.index(3) > 0;
            text.push_str(if is_tried { "try { " } else { "" });
            self.write(&mut text, 'X', 4);
            text.push_str(if is_tried { " } catch (error) { print(error); }\n" } else { "\n" });
        }
        // Rhai runs a file with `**` in another way, so half of the files have none.
        let text = if (seed / BATCH as u64).is_multiple_of(2) { text.replace("**", "*") } else { text };
        text + "[i, j, f, b, s, v, a, g, m, e, o.n]\n}\n"
    }
}

fn load(programs: &str, is_compiled: bool) -> Rc<Runtime> {
    let source =
        |kind: &str, text: &str| Source::new(kind, File::new(format!("{kind}.rhai"), text), Origin::Local);
    let import = Import { name: "lib".into(), file: File::new("lib.rhai", LIBRARY), plugin: None };
    let kind =
        Source { imports: vec![import], ..source("dot", &format!("{}{programs}", include_str!("dot.rhai"))) };
    IS_COMPILER_OFF_HERE.set(!is_compiled);
    let runtime = Runtime::load(&[source("game", include_str!("game.rhai")), kind], &[], &[], Rc::new(()))
        .unwrap_or_else(|problem| panic!("{problem}"));
    IS_COMPILER_OFF_HERE.set(false);
    let kinds = runtime.catalog().kinds.clone();
    assert!(kinds.len() == 2, "{}", runtime.catalog().set_aside[0].problem);
    runtime.world.replace(World::new(kinds, Board { layout: Layout::Grid, width: 4, height: 4 }, 1));
    runtime.step(|| runtime.tell(Subject::State(1), "fill", &[])).unwrap();
    runtime
}

fn state(world: &World) -> String {
    let mut text = format!("{:?} {:?}", world.header, world.state(0));
    for slot in world.slots() {
        let entity = world.entity(slot);
        write!(text, "\n{} {} {:?} {:?}", entity.id, entity.is_here(), world.body(slot), entity.fields)
            .unwrap();
    }
    text
}

/// What a program does, and how it ends. It is then undone, which must leave no trace.
fn run(runtime: &Runtime, seed: u64) -> (Vec<String>, World, Option<Cause>) {
    let before = runtime.world.borrow().clone();
    let outcome =
        runtime.metered(false, || runtime.hook(Subject::Entity(0), &format!("program_{seed}"), &[]));
    let mut seen = runtime.output.take().printed;
    seen.push(outcome.as_ref().map_or_else(
        // After a stop Rhai goes on into a `catch`, and so finds a later place.
        |problem| if problem.cause == Cause::Script { problem.to_string() } else { problem.brief() },
        |value| value.as_ref().unwrap().show(),
    ));
    let after = runtime.world.borrow().clone();
    runtime.world.borrow_mut().roll_back();
    assert!(is_same(&before, &runtime.world.borrow()), "program {seed} was not undone");
    (seen, after, outcome.err().map(|problem| problem.cause))
}

fn is_same(a: &World, b: &World) -> bool {
    let parts = |world: &World| {
        let entities = world.slots().map(|slot| (world.entity(slot), world.body(slot)));
        let entities = entities.map(|(it, body)| (it.id, it.is_here(), it.fields.clone(), *body));
        (
            world.header.score,
            world.header.random.clone(),
            world.state(0).to_vec(),
            entities.collect::<Vec<_>>(),
        )
    };
    // NaN is not equal to itself, but is written alike.
    parts(a) == parts(b) || state(a) == state(b)
}

/// It allows for the differences of wording that docs/performance.md lists.
fn says_the_same(got: &str, wanted: &str) -> bool {
    let both_have = |ours: &str, rhais: &str| got.contains(ours) && wanted.contains(rhais);
    let without_place = |text: &str| {
        let (before, after) = text.split_once(" (line ")?;
        Some(format!("{before}{}", after.split_once(')')?.1))
    };
    got == wanted
        || both_have("(expecting bool)", "Dynamic>> (expecting bool)")
        || both_have("must be true or false", "must be true or false, but it is another sort of value")
        || got == wanted.replace("argument #2", "argument #1")
        || (wanted.contains("Function not found") && without_place(wanted).as_deref() == Some(got))
}

/// Returns how many of the programs ran to their end, and how many were compiled.
fn compare(
    seeds: std::ops::Range<u64>,
    most_differences: usize,
    agrees: fn(&str, &str) -> bool,
) -> (usize, usize) {
    let (mut generator, mut differences) = (Generator::new(), Vec::new());
    let (mut finished, mut compiled) = (0, 0);
    for first in seeds.step_by(BATCH) {
        let programs: Vec<String> =
            (first..first + BATCH as u64).map(|seed| generator.program(seed)).collect();
        let [ours, reference] = [true, false].map(|is_compiled| load(&programs.concat(), is_compiled));
        for (seed, program) in (first..).zip(&programs) {
            let (got, wanted) = (run(&ours, seed), run(&reference, seed));
            // The two count work and memory differently.
            let is_told_alike = got.0.len() == wanted.0.len()
                && got.0.iter().zip(&wanted.0).all(|(got, wanted)| agrees(got, wanted));
            if (!is_told_alike || !is_same(&got.1, &wanted.1)) && wanted.2 != Some(Cause::Limit) {
                let lines = |(seen, world, _): &(Vec<String>, World, _)| {
                    [seen.clone(), state(world).lines().map(String::from).collect()].concat()
                };
                let (got, wanted) = lines(&got)
                    .into_iter()
                    .zip(lines(&wanted))
                    .find(|pair| pair.0 != pair.1)
                    .unwrap_or_default();
                differences
                    .push(format!("{}compiled: {got}\nby Rhai:  {wanted}\n", program.replace(START, "…")));
            }
            let script = &ours.catalog().scripts[1];
            let index = script.named(&format!("program_{seed}")).unwrap().index;
            compiled += usize::from(script.home(&ours).code(&ours, index, true).is_ok());
            finished += usize::from(wanted.2.is_none());
        }
        if differences.len() >= most_differences {
            break;
        }
    }
    differences.sort_by_key(String::len);
    assert!(differences.is_empty(), "{}", differences.join("\n"));
    (finished, compiled)
}

#[test]
fn a_range_matches_a_case_that_is_the_same_range() {
    let code = "fn program_0() { [0..2, 0..1, 0..=1].map(|r| switch r { 0..2 => 5, 0..=1 => 7, _ => 6 }) }";
    for is_compiled in [true, false] {
        assert_eq!(run(&load(code, is_compiled), 0).0, ["[5, 6, 7]"]);
    }
}

#[test]
fn generated_programs_agree_with_rhai() {
    let (finished, compiled) = compare(0..2_000, 1, str::eq);
    assert!(finished > 1_000 && compiled > 1_900, "{finished} finished, and {compiled} were compiled");
}

/// `SEEDS=0..1000000 cargo test --release --lib many_generated -- --ignored --nocapture`
#[test]
#[ignore = "it takes minutes"]
fn many_generated_programs_agree_with_rhai() {
    let seeds = std::env::var("SEEDS").unwrap();
    let (from, end) = seeds.split_once("..").unwrap();
    let (finished, compiled) = compare(from.parse().unwrap()..end.parse().unwrap(), 30, says_the_same);
    println!("{finished} finished, and {compiled} were compiled");
}
