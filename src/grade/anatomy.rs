//! Tells a script's solution from its tests, and lifts a test out to run against another script.
//!
//! A lifted test keeps its own file's settings and helpers. Only a call to a hook goes to the
//! script under test.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::exam::Subject;
use super::limits;
use super::parts::{self, Part, Parts, Sort};
use crate::base::limits::MB;
use crate::base::{Outcome, Problem};
use crate::world::Value;

const HIDDEN: &str = "test_hidden_";
const RANDOM_VERBS: [&str; 3] = ["random", "pick", "shuffled"];
/// Settings that the host reads, so they matter even where no code names them.
const BEHAVIOUR: [&str; 5] = ["EDGE", "EVERY", "ROLE", "ALIASES", "API"];

/// Places in `Anatomy::parts`.
pub type Group = BTreeSet<usize>;

pub struct Anatomy<'a> {
    pub help: Vec<&'a str>,
    pub parts: Vec<Part<'a>>,
    /// The hooks, and all that they use.
    pub solution: Group,
    subject: &'a Subject,
    by_name: BTreeMap<&'a str, Vec<usize>>,
    /// The functions that a test calls with `trigger`, which count as hooks.
    triggered: BTreeSet<&'a str>,
}

impl<'a> Anatomy<'a> {
    pub fn new(text: &'a str, subject: &'a Subject) -> Self {
        let Parts { help, list: parts } = parts::split(text);
        let mut by_name: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
        for (index, part) in parts.iter().enumerate().filter(|(_, part)| part.sort != Sort::Other) {
            by_name.entry(part.name).or_default().push(index);
        }
        let mut anatomy =
            Self { help, parts, solution: Group::new(), subject, by_name, triggered: BTreeSet::new() };
        let testing = anatomy.used_by(anatomy.find(Part::is_test));
        anatomy.triggered =
            testing.into_iter().flat_map(|index| anatomy.parts[index].triggers.clone()).collect();
        let hooks = anatomy.find(|part| anatomy.is_hook(part));
        anatomy.solution = anatomy.reach(hooks, |part| part.uses.union(&part.quoted).copied().collect());
        anatomy
    }

    pub fn find(&self, wanted: impl Fn(&Part<'a>) -> bool) -> Vec<usize> {
        (0..self.parts.len()).filter(|&index| wanted(&self.parts[index])).collect()
    }

    pub fn is_hook(&self, part: &Part) -> bool {
        let is_called = self.subject.is_hook(part.name) || self.triggered.contains(part.name);
        part.sort == Sort::Function && is_called && !part.is_test()
    }

    fn reach(&self, mut waiting: Vec<usize>, names: impl Fn(&Part<'a>) -> Vec<&'a str>) -> Group {
        let (mut found, mut followed) = (Group::new(), BTreeSet::new());
        while let Some(index) = waiting.pop() {
            if found.insert(index) {
                let fresh = names(&self.parts[index]).into_iter().filter(|name| followed.insert(*name));
                waiting.extend(fresh.filter_map(|name| self.by_name.get(name)).flatten());
            }
        }
        found
    }

    /// These parts and all that they use, without looking inside hooks.
    pub fn used_by(&self, parts: Vec<usize>) -> Group {
        self.reach(
            parts,
            |part| if self.is_hook(part) { Vec::new() } else { part.uses.iter().copied().collect() },
        )
    }

    /// The functions that a test runs, itself first. Settings go with it as values.
    fn functions_of(&self, test: usize) -> Vec<usize> {
        let is_followed = |part: &Part| part.sort == Sort::Function && !self.is_hook(part);
        let names = |part: &Part<'a>| part.uses.iter().copied().filter(|_| is_followed(part)).collect();
        let others = self.reach(vec![test], names).into_iter().filter(|&index| index != test);
        std::iter::once(test)
            .chain(others.filter(|&index| self.parts[index].sort == Sort::Function))
            .collect()
    }

    /// A function that the test calls, and that students must not see.
    pub fn secret_of(&self, test: usize) -> Option<&'a str> {
        let is_secret = |&index: &usize| {
            let part = &self.parts[index];
            part.name.starts_with(HIDDEN) || (self.solution.contains(&index) && !self.is_hook(part))
        };
        self.functions_of(test).into_iter().find(is_secret).map(|index| self.parts[index].name)
    }

    /// The functions of the tests that students get.
    pub fn handed_out(&self) -> Group {
        let visible = self.find(Part::is_test).into_iter().filter(|&test| self.secret_of(test).is_none());
        visible.flat_map(|test| self.functions_of(test)).collect()
    }

    /// The parts that only tests use, apart from the settings that students' tests see too.
    pub fn test_material(&self) -> Group {
        let testing = self.used_by(self.find(Part::is_test));
        let is_root = |&index: &usize| {
            let part = &self.parts[index];
            let is_read = part.sort == Sort::Field || BEHAVIOUR.contains(&part.name);
            is_read || self.solution.contains(&index) || !testing.contains(&index)
        };
        let needed = self.used_by((0..self.parts.len()).filter(is_root).collect());
        let visible = self.used_by(self.handed_out().into_iter().collect());
        let is_shared = |index: &usize| self.parts[*index].sort == Sort::Setting && visible.contains(index);
        let shared = self.used_by(testing.iter().copied().filter(is_shared).collect());
        testing.into_iter().filter(|index| !needed.contains(index) && !shared.contains(index)).collect()
    }

    /// The script as students' tests meet it: with no test that they could call, and with any of
    /// `settings` that it lacks, so that they can tell it from another only by what it does.
    pub fn disguised(&self, settings: &BTreeMap<String, Value>) -> String {
        let material = self.test_material();
        let kept =
            (0..self.parts.len()).filter(|index| !material.contains(index)).map(|index| &self.parts[index]);
        let is_missing =
            |name: &str| !BEHAVIOUR.contains(&name) && !kept.clone().any(|part| part.name == name);
        let missing = settings.iter().filter(|(name, _)| is_missing(name));
        let lines = missing.map(|(name, value)| format!("const {name} = {value};\n"));
        let end =
            |part: &Part| if part.sort == Sort::Function || part.text.ends_with(';') { "" } else { ";" };
        lines.chain(kept.clone().map(|part| format!("{}{}\n", part.text, end(part)))).collect()
    }

    /// Whether the solution names a verb that draws, by itself or through a helper of the game.
    pub fn mentions_chance(&self, game: &Anatomy) -> bool {
        let names = || self.solution.iter().flat_map(|&index| &self.parts[index].uses);
        let helpers = names().filter_map(|name| game.by_name.get(name)).flatten().copied().collect();
        let helpers = game.reach(helpers, |part| part.uses.iter().copied().collect());
        let mut all = names().chain(helpers.iter().flat_map(|&index| &game.parts[index].uses));
        all.any(|name| RANDOM_VERBS.contains(name))
    }

    /// Loose code that runs one test.
    pub fn lift(&self, test: usize, settings: &BTreeMap<String, Value>) -> Outcome<String> {
        let kind = Value::from(self.subject.kind.as_str());
        let mut code = String::new();
        for part in self.functions_of(test).into_iter().map(|index| &self.parts[index]) {
            code.push_str(part.head);
            if self.is_hook(part) {
                let who = if self.subject.has_entities { "this".to_string() } else { kind.to_string() };
                let _ = writeln!(code, " trigger({who}, \"{}\", [{}]) }}", part.name, part.params.join(", "));
                continue;
            }
            let own = part.uses.iter().filter(|name| !part.params.contains(name));
            for (name, value) in own.filter_map(|name| settings.get_key_value(*name)) {
                let _ = write!(code, " const {name} = {value};");
                check_size(&code)?;
            }
            let _ = writeln!(code, "{}", &part.text[part.head.len()..]);
        }
        check_size(&code)?;
        let name = self.parts[test].name;
        let _ = match self.subject.has_entities {
            true => write!(code, "{name}(); ()"),
            false => write!(code, "let subject = state({kind}); subject.{name}(); ()"),
        };
        Ok(code)
    }
}

pub fn is_named_hidden(test: &str) -> bool {
    test.starts_with(HIDDEN)
}

fn check_size(code: &str) -> Outcome {
    match code.len() > limits::TEST_BYTES {
        true => Err(Problem::limit(format!(
            "a test and the settings that it uses are past the size limit of {} MB",
            limits::TEST_BYTES / MB
        ))),
        false => Ok(()),
    }
}

#[test]
fn a_test_may_reach_its_size_limit() {
    assert!(check_size(&" ".repeat(limits::TEST_BYTES)).is_ok());
    assert!(check_size(&" ".repeat(limits::TEST_BYTES + 1)).is_err());
}
