//! Cuts a script that parses into its top-level parts, with their text as it was written.
//!
//! The syntax tree drops comments and layout, and does not say where a statement ends.

use std::collections::BTreeSet;

use crate::script::tokens::{self, Class, Token};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Function,
    Setting,
    Field,
    /// Its name is the alias.
    Import,
    Other,
}

/// Comments with which a reference says who writes what.
pub const GIVEN: &str = "// GIVEN";
pub const GIVEN_FILE: &str = "// GIVEN FILE";
pub const TASK: &str = "// TASK";

#[derive(Debug)]
pub struct Part<'a> {
    pub sort: Sort,
    pub name: &'a str,
    /// The `///` lines above it.
    pub docs: Vec<&'a str>,
    /// `GIVEN` or `TASK`, if either is above it.
    pub marker: Option<&'a str>,
    /// Where its text is in the file.
    pub start: usize,
    pub text: &'a str,
    /// A function's text up to and including its `{`.
    pub head: &'a str,
    pub params: Vec<&'a str>,
    /// The names that it uses and does not declare.
    pub uses: BTreeSet<&'a str>,
    /// The names after a dot.
    pub members: BTreeSet<&'a str>,
    /// The alias and the name of each `alias::name`.
    pub imported: BTreeSet<(&'a str, &'a str)>,
    /// What it has in quotes.
    pub quoted: BTreeSet<&'a str>,
    /// The functions that it names to `trigger`.
    pub triggers: BTreeSet<&'a str>,
}

pub struct Parts<'a> {
    /// The `//!` lines outside any part.
    pub help: Vec<&'a str>,
    pub list: Vec<Part<'a>>,
    pub is_given: bool,
}

pub fn split(text: &str) -> Parts<'_> {
    let mut parts = Parts { help: Vec::new(), list: Vec::new(), is_given: false };
    let (mut docs, mut open, mut depth) = (Vec::new(), Vec::<Token>::new(), 0);
    let mut close = |open: &mut Vec<_>, docs: &mut Vec<_>| {
        parts.list.push(Part::new(text, &std::mem::take(open), std::mem::take(docs)));
    };
    for whole in tokens::with_comments(text) {
        let token = whole.text;
        if matches!(whole.class, Class::Comment | Class::End) {
            match token.get(..3).filter(|_| open.is_empty()) {
                Some("//!") => parts.help.push(token),
                Some("///") => docs.push(token),
                Some(_) if token.trim_end() == GIVEN_FILE => parts.is_given = true,
                Some(_) if [GIVEN, TASK].contains(&token.trim_end()) => docs.push(token.trim_end()),
                _ => {}
            }
            continue;
        }
        let after_private = open.last().is_some_and(|last| last.text == "private");
        if depth == 0
            && !open.is_empty()
            && !after_private
            && ["fn", "private", "const", "let", "import"].contains(&token)
        {
            close(&mut open, &mut docs);
        }
        open.push(whole);
        depth +=
            i32::from(matches!(token, "{" | "#{" | "(" | "[")) - i32::from(matches!(token, ")" | "]" | "}"));
        let is_function = ["fn", "private"].contains(&open[0].text);
        if depth == 0 && token == if is_function { "}" } else { ";" } {
            close(&mut open, &mut docs);
        }
    }
    if !open.is_empty() {
        close(&mut open, &mut docs);
    }
    parts
}

impl<'a> Part<'a> {
    fn new(file: &'a str, tokens: &[Token<'a>], docs: Vec<&'a str>) -> Self {
        let words: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        let (sort, name_at) = match words[..] {
            ["fn", _, ..] => (Sort::Function, 1),
            ["private", "fn", _, ..] => (Sort::Function, 2),
            ["const", _, ..] => (Sort::Setting, 1),
            ["let", _, ..] => (Sort::Field, 1),
            ["import", _, "as", _, ..] => (Sort::Import, 3),
            _ => (Sort::Other, 0),
        };
        let brace = words.iter().position(|word| *word == "{").filter(|_| sort == Sort::Function);
        let is_name = |word: &&str| word.chars().all(tokens::is_word_character);
        let params = words.get(name_at + 1..brace.unwrap_or(0)).unwrap_or_default();
        let mut part = Self {
            sort,
            name: if sort == Sort::Other { "" } else { words[name_at] },
            marker: docs.iter().copied().rfind(|line| !line.starts_with("///")),
            docs: docs.into_iter().filter(|line| line.starts_with("///")).collect(),
            start: tokens[0].start,
            text: &file[tokens[0].start..tokens[tokens.len() - 1].span().end],
            head: brace.map_or("", |brace| &file[tokens[0].start..tokens[brace].span().end]),
            params: params.iter().copied().filter(is_name).collect(),
            uses: BTreeSet::new(),
            members: BTreeSet::new(),
            imported: BTreeSet::new(),
            quoted: (sort == Sort::Import).then(|| words[1].trim_matches('"')).into_iter().collect(),
            triggers: BTreeSet::new(),
        };
        let mut locals: BTreeSet<&str> = part.params.iter().copied().collect();
        let word = |at: usize| words.get(at).copied().unwrap_or("");
        for at in brace.unwrap_or(name_at) + 1..words.len() {
            let after_dot = matches!(word(at - 1), "." | "?.");
            if word(at).starts_with('"') {
                let inside = word(at).trim_matches('"');
                part.quoted.insert(inside);
                if part.uses.contains("trigger") && [word(at - 1), word(at + 1)] == [",", ","] {
                    part.triggers.insert(inside);
                }
            } else if !is_name(&word(at)) {
            } else if word(at - 1) == "::" {
                part.imported.insert((word(at.wrapping_sub(2)), word(at)));
            } else if ["let", "const", "for"].contains(&word(at - 1)) {
                locals.insert(word(at));
            } else if word(at + 1) == "(" || !(after_dot || locals.contains(word(at))) {
                part.uses.insert(word(at));
            } else if after_dot {
                part.members.insert(word(at));
            }
        }
        part
    }

    pub fn is_test(&self) -> bool {
        self.sort == Sort::Function && self.name.starts_with("test_")
    }

    /// Whether it is named as a hidden test is, in any letter case.
    pub fn is_named_hidden(&self) -> bool {
        self.name.to_lowercase().replace('_', "").starts_with("testhidden") && self.sort == Sort::Function
    }

    pub fn is_private(&self) -> bool {
        self.text.starts_with("private")
    }

    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.params.join(", "))
    }

    /// Whether a function has nothing but comments in its braces.
    pub fn is_empty(&self) -> bool {
        tokens::split(&self.text[self.head.len()..])[0].text == "}"
    }

    /// Its text, with the `;` that the last statement of a file may lack.
    pub fn ended(&self) -> String {
        let is_whole = self.sort == Sort::Function || self.text.ends_with(';');
        format!("{}{}", self.text, if is_whole { "" } else { ";" })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_text_and_comments_do_not_end_a_part() {
        let wanted = [
            "const A = #{ b: \"};\\\"\", c: '}' };",
            "private fn one(x, y) { /* } /* } */ } */ `} ${ if x { `${two()}` } else { 1 } } {` // }\n}",
            "let raw = ##\"\"# } ;\"##;",
            "if A.c == '\\'' { print(`é${A}`) }",
            "fn two() {}",
        ];
        let text = format!("//! Help\n/// Docs\n{}", wanted.join(" // fn no() {\n"));
        let parts = split(&text);
        assert_eq!(parts.list.iter().map(|part| part.text).collect::<Vec<_>>(), wanted);
        assert_eq!((&parts.help[..], &parts.list[0].docs[..]), (&["//! Help"][..], &["/// Docs"][..]));
        let one = &parts.list[1];
        assert_eq!((one.name, one.head, &one.params[..]), ("one", "private fn one(x, y) {", &["x", "y"][..]));
        assert!(one.uses.contains("two") && !one.uses.contains("x"));
    }
}
