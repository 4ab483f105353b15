//! Completion, hover, signature help and definition. All four pick from what could stand at a place.

use std::ops::Range;

use serde::Serialize;

use super::symbols::Symbol;
use super::{Document, Purpose, position};
use crate::script::tokens::{self, is_word_character};

#[derive(Debug, Serialize)]
pub struct Completions {
    pub from: usize,
    pub to: usize,
    /// All that fits the place, the nearest first. The editor matches them with what is typed.
    pub items: Vec<Symbol>,
}

#[derive(Debug, Serialize)]
pub struct Hover {
    pub from: usize,
    pub to: usize,
    pub usage: String,
    pub doc: String,
}

#[derive(Debug, Serialize)]
pub struct Signature {
    pub usage: String,
    pub doc: String,
    pub params: Vec<String>,
}

#[derive(Debug, Serialize)]
pub struct Signatures {
    /// The form that fits best, and the argument that is being written.
    pub active: usize,
    pub argument: usize,
    pub forms: Vec<Signature>,
}

#[derive(Debug, Serialize)]
pub struct Definition {
    pub path: String,
    /// Whether the file is inside the program, and so has no real path.
    pub built_in: bool,
    pub from: usize,
    pub to: usize,
    /// The whole file, in which `from` and `to` count.
    pub text: String,
}

impl Document {
    fn word_at(&self, position: usize) -> Range<usize> {
        let (before, after) = self.file.text.split_at(self.byte(position));
        before.trim_end_matches(is_word_character).len()
            ..self.file.text.len() - after.trim_start_matches(is_word_character).len()
    }

    fn offers(&self, start: usize) -> Vec<Symbol> {
        match self.tree() {
            Some(tree) => self.script_offers(tree, start),
            None if self.purpose == Purpose::Level => self.level_offers(start),
            None => Vec::new(),
        }
    }

    pub fn complete(&self, at: usize) -> Completions {
        let word = self.word_at(at);
        let last_word = self.file.text[..word.start].split_whitespace().next_back();
        let is_new_name = self.tree().is_some() && matches!(last_word, Some("let" | "for"));
        let mut seen = std::collections::BTreeSet::new();
        let mut items = if is_new_name { Vec::new() } else { self.offers(word.start) };
        let has_brackets = self.file.text[word.end..].starts_with('(');
        items.retain(|item| {
            !item.label.is_empty()
                && seen.insert(if item.sort == "hook" { item.insert.clone() } else { item.label.clone() })
        });
        items.iter_mut().filter(|_| has_brackets).for_each(|item| item.insert.clone_from(&item.label));
        Completions { from: self.position(word.start), to: self.position(word.end), items }
    }

    /// What the word at a place stands for, the likeliest first.
    fn meanings(&self, word: &Range<usize>) -> Vec<Symbol> {
        let (name, is_call) = (&self.file.text[word.clone()], self.file.text[word.end..].starts_with('('));
        let is_level = self.purpose == Purpose::Level;
        let mut symbols = self.offers(word.start);
        let is_code = self.tree().map(|tree| tree.at(word.start)).filter(|code| code.head() == *word);
        if let Some(tree) = self.tree().filter(|_| is_code.is_some()) {
            symbols.extend(if is_call { self.functions() } else { super::symbols::declarations(tree, true) });
        }
        symbols.retain(|symbol| {
            let is_named = symbol.label == name || (is_level && symbol.label.eq_ignore_ascii_case(name));
            is_named && symbol.sort != "keyword" && (!is_call || ["function", "hook"].contains(&symbol.sort))
        });
        let count = is_code.filter(|code| code.is_call()).map(|call| call.arguments().len());
        let fitting = symbols.iter().position(|symbol| Some(params_of(&symbol.usage).len()) == count);
        symbols.rotate_left(fitting.unwrap_or(0));
        symbols
    }

    pub fn hover(&self, at: usize) -> Option<Hover> {
        let word = self.word_at(at);
        let Symbol { usage, doc, .. } = self.meanings(&word).into_iter().next()?;
        Some(Hover { from: self.position(word.start), to: self.position(word.end), usage, doc })
    }

    pub fn definition(&self, at: usize) -> Option<Definition> {
        let place = self.meanings(&self.word_at(at)).into_iter().find_map(|symbol| symbol.place)?;
        let (path, is_own) = (place.file.name.clone(), place.file.name == self.file.name);
        let at = |byte: usize| if is_own { self.position(byte) } else { position(&place.file.text, byte) };
        let text = if is_own { &self.text } else { &place.file.text };
        let built_in = !is_own && path.starts_with("built-in/");
        Some(Definition {
            path,
            built_in,
            from: at(place.span.start),
            to: at(place.span.end),
            text: text.clone(),
        })
    }

    pub(super) fn forms(&self, name: &str) -> Vec<Signature> {
        let mut forms: Vec<Signature> = Vec::new();
        for Symbol { usage, doc, .. } in
            self.functions().into_iter().filter(|function| function.label == name)
        {
            let params = params_of(&usage);
            if forms.iter().all(|form| form.params != params) {
                forms.push(Signature { usage, doc, params });
            }
        }
        forms
    }

    pub fn signature(&self, at: usize) -> Option<Signatures> {
        self.tree()?;
        let before = tokens::split(&self.file.text[..self.byte(at)]);
        let (mut depth, mut argument) = (0, 0);
        for (index, token) in before.iter().enumerate().rev() {
            let back = |steps: usize| index.checked_sub(steps).map(|at| before[at]);
            match (token.text, depth) {
                (")" | "]" | "}", _) => depth += 1,
                (",", 0) => argument += 1,
                (";" | "{", 0) => return None,
                ("(", 0) if back(1).is_some_and(|name| name.is_name()) => {
                    let forms =
                        self.forms(back(1).filter(|_| back(2).is_none_or(|word| word.text != "fn"))?.text);
                    let active = forms.iter().position(|form| form.params.len() > argument).unwrap_or(0);
                    return (!forms.is_empty()).then_some(Signatures { active, argument, forms });
                }
                ("(" | "[" | "#{", 0) => argument = 0,
                ("(" | "[" | "{" | "#{", _) => depth -= 1,
                _ => {}
            }
        }
        None
    }
}

fn params_of(usage: &str) -> Vec<String> {
    let inside = usage.split(['(', ')']).nth(1).unwrap_or("");
    inside.split(", ").filter(|param| !param.is_empty()).map(str::to_string).collect()
}
