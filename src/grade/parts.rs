//! Cuts a script that parses into its top-level parts, with their text as it was written.
//!
//! The syntax tree drops comments and layout, and does not say where a statement ends.

use std::collections::BTreeSet;
use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Function,
    Setting,
    Field,
    Other,
}

#[derive(Debug)]
pub struct Part<'a> {
    pub sort: Sort,
    pub name: &'a str,
    /// The `///` lines above it.
    pub docs: Vec<&'a str>,
    pub text: &'a str,
    /// A function's text up to and including its `{`.
    pub head: &'a str,
    pub params: Vec<&'a str>,
    /// The names that it uses and does not declare.
    pub uses: BTreeSet<&'a str>,
    /// The names after a dot.
    pub members: BTreeSet<&'a str>,
    /// What it has in quotes.
    pub quoted: BTreeSet<&'a str>,
    /// The functions that it names to `trigger`.
    pub triggers: BTreeSet<&'a str>,
}

pub struct Parts<'a> {
    /// The `//!` lines outside any part.
    pub help: Vec<&'a str>,
    pub list: Vec<Part<'a>>,
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut escaped = false;
    let closes = |&(_, c): &(usize, char)| {
        !std::mem::replace(&mut escaped, false) && {
            escaped = c == '\\';
            c == quote
        }
    };
    text.char_indices().skip(1).find(closes).map_or(text.len(), |(at, _)| at + 1)
}

fn block_comment_length(text: &str) -> usize {
    let (mut at, mut depth) = (0, 0);
    while at < text.len() {
        match &text.as_bytes()[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    text.len()
}

/// Words, comments, quoted text and single signs. The code in a template's `${ }` is tokens too.
fn tokens(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut at) = (Vec::new(), 0);
    // For each open brace, whether it belongs to a template.
    let mut braces = Vec::new();
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let hashes = if first == '#' { rest.len() - rest.trim_start_matches('#').len() } else { 0 };
        let length = match first {
            '/' if rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => block_comment_length(rest),
            '"' | '\'' => quoted_length(rest, first),
            '#' if rest[hashes..].starts_with('"') => {
                let end = rest[hashes + 1..].find(&format!("\"{}", &rest[..hashes]));
                end.map_or(rest.len(), |end| end + 2 * (hashes + 1))
            }
            '{' => {
                braces.push(false);
                1
            }
            '`' | '}' if first == '`' || braces.pop() == Some(true) => {
                let stops = |&at: &usize| matches!(rest.as_bytes()[at..], [b'`', ..] | [b'$', b'{', ..]);
                let end = (1..rest.len()).find(stops);
                let opens = end.is_some_and(|end| rest[end..].starts_with('$'));
                braces.extend(opens.then_some(true));
                end.map_or(rest.len(), |end| end + 1 + usize::from(opens))
            }
            _ if in_word(first) => rest.find(|c| !in_word(c)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        if !first.is_whitespace() {
            found.push(at..at + length);
        }
        at += length;
    }
    found
}

pub fn split(text: &str) -> Parts<'_> {
    let mut parts = Parts { help: Vec::new(), list: Vec::new() };
    let (mut docs, mut open, mut depth) = (Vec::new(), Vec::<Range<usize>>::new(), 0);
    let mut close = |open: &mut Vec<Range<usize>>, docs: &mut Vec<_>| {
        parts.list.push(Part::new(text, &std::mem::take(open), std::mem::take(docs)));
    };
    for span in tokens(text) {
        let token = &text[span.clone()];
        if token.starts_with("//") || token.starts_with("/*") {
            match token.get(..3).filter(|_| open.is_empty()) {
                Some("//!") => parts.help.push(token),
                Some("///") => docs.push(token),
                _ => {}
            }
            continue;
        }
        let after_private = open.last().is_some_and(|last| &text[last.clone()] == "private");
        if depth == 0
            && !open.is_empty()
            && !after_private
            && ["fn", "private", "const", "let"].contains(&token)
        {
            close(&mut open, &mut docs);
        }
        open.push(span);
        let in_template = token.len() > 1 && token.starts_with(['`', '}']);
        depth += i32::from(matches!(token, "{" | "(" | "[") || (in_template && token.ends_with("${")));
        depth -= i32::from(matches!(token, ")" | "]") || token.starts_with('}'));
        let is_function = ["fn", "private"].contains(&&text[open[0].clone()]);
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
    fn new(file: &'a str, spans: &[Range<usize>], docs: Vec<&'a str>) -> Self {
        let words: Vec<&str> = spans.iter().map(|span| &file[span.clone()]).collect();
        let (sort, name_at) = match words[..] {
            ["fn", _, ..] => (Sort::Function, 1),
            ["private", "fn", _, ..] => (Sort::Function, 2),
            ["const", _, ..] => (Sort::Setting, 1),
            ["let", _, ..] => (Sort::Field, 1),
            _ => (Sort::Other, 0),
        };
        let brace = words.iter().position(|word| *word == "{").filter(|_| sort == Sort::Function);
        let is_name = |word: &&str| word.starts_with(in_word);
        let params = words.get(name_at + 1..brace.unwrap_or(0)).unwrap_or_default();
        let mut part = Self {
            sort,
            name: if sort == Sort::Other { "" } else { words[name_at] },
            docs,
            text: &file[spans[0].start..spans[spans.len() - 1].end],
            head: brace.map_or("", |brace| &file[spans[0].start..spans[brace].end]),
            params: params.iter().copied().filter(is_name).collect(),
            uses: BTreeSet::new(),
            members: BTreeSet::new(),
            quoted: BTreeSet::new(),
            triggers: BTreeSet::new(),
        };
        let mut locals: BTreeSet<&str> = part.params.iter().copied().collect();
        let word = |at: usize| words.get(at).copied().unwrap_or("");
        for at in brace.unwrap_or(name_at) + 1..words.len() {
            let after_dot = word(at - 1) == "." && word(at.wrapping_sub(2)) != ".";
            if word(at).starts_with('"') {
                let inside = word(at).trim_matches('"');
                part.quoted.insert(inside);
                if part.uses.contains("trigger") && [word(at - 1), word(at + 1)] == [",", ","] {
                    part.triggers.insert(inside);
                }
            } else if !is_name(&word(at)) {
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
