//! Lifts functions out of their files, to run against other scripts.
//!
//! Lifted code keeps its own settings and helpers. Only a call to a function that students write
//! goes to the script under test.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use super::anatomy::{Anatomy, EXPECTING_VERBS};
use super::parts::Sort;
use crate::base::limits::MB;
use crate::base::{Outcome, Problem};
use crate::grade::limits;
use crate::script::{GAME, TEST_FILE, tokens};
use crate::world::Value;

/// The settings of each file.
pub type Settings = BTreeMap<String, BTreeMap<String, Value>>;

impl Anatomy<'_> {
    /// Loose code that runs one test. With `judges_result`, one with no `expect` must not end in `false`.
    pub fn lift_test(&self, test: usize, settings: &Settings, judges_result: bool) -> Outcome<String> {
        let (file, name) = (self.file_of(test), self.parts[test].name);
        let call = match file.exercise.is_some_and(|own| !own.has_entities) {
            true => {
                format!("let subject = state({}); let result = subject.{name}();", Value::from(file.name))
            }
            false if file.name == TEST_FILE => format!("let result = this.{name}();"),
            false => format!("let result = {name}();"),
        };
        let judge = match judges_result && !self.names_any(test, &EXPECTING_VERBS) {
            true => "\nif type_of(result) == \"bool\" { expect(result, true); }",
            false => "",
        };
        Ok(format!("{}{call}{judge} ()", self.lift(&[test], settings)?))
    }

    /// The text of these functions and of all that they call.
    pub fn lift(&self, roots: &[usize], settings: &Settings) -> Outcome<String> {
        let (mut code, mut bridges, mut done) = (String::new(), BTreeSet::new(), BTreeSet::new());
        for index in self.functions_of(roots) {
            let (part, file) = (&self.parts[index], self.file_of(index));
            if !done.insert((part.name, part.params.len())) {
                continue;
            }
            if self.written.contains(&index) {
                // The game's helpers are in view as they are.
                if file.name != GAME || part.is_private() || part.name.starts_with("on_") {
                    let _ = writeln!(code, "{}{}", part.head, self.hand_over(index));
                }
                continue;
            }
            code.push_str(part.head);
            let scopes = [Some(file.name), (file.name == TEST_FILE).then_some(GAME)];
            for name in part.uses.iter().filter(|name| !part.params.contains(name)) {
                if let Some(value) = scopes.iter().flatten().find_map(|file| settings.get(*file)?.get(*name))
                {
                    let _ = write!(code, " const {name} = {value};");
                    check_size(&code)?;
                }
            }
            let _ = writeln!(code, "{}", self.body_without_imports(index, settings, &mut bridges));
            check_size(&code)?;
        }
        code.extend(bridges);
        check_size(&code).map(|()| code)
    }

    /// The rest of a function that only calls the loaded script's.
    fn hand_over(&self, function: usize) -> String {
        let (part, file) = (&self.parts[function], self.file_of(function));
        let is_method = |own: &crate::grade::exercise::Exercise| {
            own.has_entities && (own.is_hook(part.name) || part.uses.contains("this"))
        };
        let who = match file.exercise.is_some_and(is_method) {
            true => "this".to_string(),
            false => Value::from(file.name).to_string(),
        };
        format!(" trigger({who}, \"{}\", [{}]) }}", part.name, part.params.join(", "))
    }

    /// Loose code has no imports, so `alias::name` becomes a value, or a call to one of the `bridges`.
    fn body_without_imports(
        &self,
        index: usize,
        settings: &Settings,
        bridges: &mut BTreeSet<String>,
    ) -> String {
        let part = &self.parts[index];
        let body = &part.text[part.head.len()..];
        let (mut changed, mut at) = (String::new(), 0);
        let tokens = if part.imported.is_empty() { Vec::new() } else { tokens::split(body) };
        for three in tokens.windows(3).filter(|three| three[1].text == "::") {
            let (alias, name) = (three[0].text, three[2].text);
            let mut word = None;
            for target in self.imported(index, alias, name) {
                let other = &self.parts[target];
                if other.sort == Sort::Function {
                    bridges.insert(format!(
                        "fn {alias}__{} {{{}\n",
                        other.signature(),
                        self.hand_over(target)
                    ));
                    word = Some(format!("{alias}__{name}"));
                } else {
                    let value = settings.get(self.file_of(target).name).and_then(|own| own.get(name));
                    word = value.map(|value| format!("({value})"));
                }
            }
            if let Some(word) = word.filter(|_| three[0].start >= at && changed.len() <= limits::TEST_BYTES) {
                changed.extend([&body[at..three[0].start], &word]);
                at = three[2].span().end;
            }
        }
        changed + &body[at..]
    }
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
