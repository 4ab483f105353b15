//! Finds code that runs, but most likely does not do what its writer meant.
//!
//! A warning changes no result. Each rule reads the [`Analysis`], and keeps quiet where working
//! code is written the same way.

mod comparing;
mod copies;
mod habits;
mod hooks;
mod names;
mod numbers;
mod paths;
mod results;
mod sorts;
mod subjects;
mod testing;
mod unread;
mod writing;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::ops::Range;

pub use comparing::{TYPE_NAMES, unlike};
pub use testing::may_fail;
pub use writing::floor_division;

use super::infer::Analysis;
use super::infer::types::Type;
use super::tree::{Code, Form, Tree};
use crate::base::text::words;
use crate::base::{Ordered, Place, Problem, limits};
use crate::script::tokens::{self, Class};
use crate::script::{Hook, Runtime};
use crate::world::Kind;

/// A warning, and the errors that it may later be the cause of.
pub struct Finding {
    pub problem: Problem,
    /// Parts of those errors' messages.
    pub symptoms: &'static [&'static str],
    /// Where they would show.
    pub shows_in: Vec<Range<usize>>,
}

impl Finding {
    fn replace(&mut self, span: Range<usize>, text: &str) -> &mut Self {
        self.problem = self.problem.clone().replacing(span, text);
        self
    }

    fn causes(&mut self, symptoms: &'static [&'static str], code: Code) -> &mut Self {
        self.symptoms = symptoms;
        self.shows_in.push(code.span());
        // A value that is given a name shows its fault wherever the name is used.
        let name = match code.parent().form() {
            _ if code.is(Form::Name) => Some(code),
            Form::Let => Some(code.parent().part(0)),
            Form::Assign => code.parent().part(0).declaration(),
            Form::For if code.is_part(0, Form::For) => Some(code.parent().part(2)),
            _ => None,
        };
        self.shows_in.extend(name.into_iter().flat_map(Code::uses).map(Code::span));
        self
    }
}

struct Warner<'a> {
    runtime: &'a Runtime,
    analysis: &'a Analysis,
    tree: &'a Tree,
    /// The hooks that this file can have.
    hooks: Vec<Hook>,
    /// The text that the program stores or passes on, rather than only tests for.
    stored_texts: OnceCell<BTreeSet<&'a str>>,
    works_on_bits: OnceCell<bool>,
    findings: Vec<Finding>,
    /// Takes what is added to a warning that was not kept.
    spare: Finding,
}

/// The warnings for one file, in its order.
pub fn findings(runtime: &Runtime, analysis: &Analysis, tree: &Tree) -> Vec<Finding> {
    let spare = Finding { problem: Problem::script(""), symptoms: &[], shows_in: Vec::new() };
    let hooks = analysis.kind_of(tree).map_or(Vec::new(), |kind| runtime.catalog().hooks_of(kind));
    let (stored_texts, works_on_bits) = Default::default();
    let mut warner =
        Warner { runtime, analysis, tree, hooks, stored_texts, works_on_bits, findings: Vec::new(), spare };
    if !tree.is_whole {
        return Vec::new();
    }
    // A piece of code gets one warning, so the rules that name a cause come before those that see its effect.
    warner.writing();
    let rules: [for<'a> fn(&mut Warner<'a>, Code<'a>); 12] = [
        numbers::rules,
        subjects::rules,
        sorts::rules,
        comparing::rules,
        names::rules,
        copies::rules,
        results::rules,
        paths::rules,
        habits::rules,
        testing::rules,
        hooks::rules,
        unread::rules,
    ];
    for rule in rules {
        for code in tree.all() {
            if warner.findings.len() < limits::REPORTED_MISTAKES {
                rule(&mut warner, code);
            }
        }
    }
    warner.findings.order_by_key(|finding| finding.shows_in[0].start);
    warner.findings
}

/// Whether `// allow: name` stands at the end of its line or alone on the line above, or
/// `// allow in file: name` anywhere.
pub fn is_allowed(name: &str, place: &Place) -> bool {
    let text = &place.file.text;
    if !text.contains("allow") {
        return false;
    }
    let line = place.line_span();
    let above = text[..line.start.saturating_sub(1)].rfind('\n').map_or(0, |at| at + 1);
    tokens::with_comments(text).iter().filter(|token| token.class == Class::Comment).any(|comment| {
        let Some((head, names)) = comment.text.trim_start_matches(['/', '*', ' ']).split_once(':') else {
            return false;
        };
        let is_near = line.contains(&comment.start)
            || (comment.starts_line && (above..line.start).contains(&comment.start));
        (head == "allow in file" || (head == "allow" && is_near)) && words(names).any(|word| word == name)
    })
}

impl<'a> Warner<'a> {
    fn of(&self, code: Code) -> Type {
        self.analysis.type_of(code)
    }

    fn kind(&self) -> Option<&'a Kind> {
        Some(&self.runtime.catalog().kinds[self.analysis.kind_of(self.tree)?])
    }

    fn is_game(&self) -> bool {
        self.analysis.game_trees().any(|game| game.file == self.tree.file)
    }

    fn is_hook(&self, function: Code) -> bool {
        function.is(Form::Function) && self.hooks.iter().any(|hook| hook.name == function.name())
    }

    fn is_own(&self, code: Code) -> bool {
        code.tree.file == self.tree.file
    }

    fn defines(&self, name: &str) -> bool {
        self.analysis.named(name).any(|code| code.is(Form::Function) && self.is_own(code))
    }

    /// Whether anything in the program looks at a field of this name.
    fn reads_field(&self, name: &str) -> bool {
        let is_read = |code: Code| {
            code.is(Form::Field)
                && code.change().is_none_or(|change| change.action.is_call() || change.target != code)
        };
        self.analysis.named(name).any(is_read)
    }

    /// Warns about a whole node.
    fn say(&mut self, name: &'static str, code: Code, message: &str, fix: &str) -> &mut Finding {
        self.say_at(name, code.span(), message, fix)
    }

    fn say_at(&mut self, name: &'static str, span: Range<usize>, message: &str, fix: &str) -> &mut Finding {
        let place = Place::new(&self.tree.file, span);
        // Two warnings for the same code are most often two views of one mistake.
        let overlaps = |told: &Range<usize>| told.start < place.span.end && place.span.start < told.end;
        let is_told = self.findings.iter().any(|told| overlaps(&told.shows_in[0]));
        if is_told || self.findings.len() >= limits::REPORTED_MISTAKES {
            return &mut self.spare;
        }
        let shows_in = vec![place.span.clone()];
        self.findings.push(Finding {
            problem: Problem::warn(name, message).at(place).fix(fix),
            symptoms: &[],
            shows_in,
        });
        let last = self.findings.len() - 1;
        &mut self.findings[last]
    }

    fn has_finding_in(&self, code: Code) -> bool {
        code.tree.file == self.tree.file
            && self.findings.iter().any(|told| code.span().contains(&told.shows_in[0].start))
    }

    /// Whether the function around this asks what sort a value is, and so expects several.
    fn asks_types(&self, code: Code) -> bool {
        code.function().is_some_and(|function| self.analysis.asks_types(function))
    }

    /// A number field to suggest where an entity stands for a number.
    fn likely_field(&self) -> &'a str {
        let kinds = self.runtime.catalog().kinds.iter();
        kinds.filter_map(|kind| Some(&*kind.fields[kind.life?].0)).next().unwrap_or("x")
    }
}
