//! Finds the text in scripts that is used as the name of a kind.
//!
//! Two values are linked when one is assigned to, compared with, passed as or returned as the other.
//! Text names a kind if links lead from it to a `.kind`, or to a verb's parameter for a kind.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use crate::script::diagnose::syntax::tokens::{self, Class, Token};
use crate::script::verbs;

/// How far the reading of one value goes, in brackets and in the parts of a chain.
const REACH: usize = 32;
/// Functions and methods that give back items of their array.
const CHOOSING: [&str; 7] = ["pick", "shuffle", "get", "pop", "shift", "filter", "extract"];
/// Methods whose argument is like the items of their array.
const HOLDING: [&str; 4] = ["push", "append", "contains", "index_of"];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Node<'a> {
    Kind,
    /// A file, and a token in it.
    Text(usize, usize),
    /// A file, the token that starts a function in it, and a variable.
    Local(usize, usize, &'a str),
    /// A field, key or setting, and whether it is the game's.
    Field(bool, &'a str),
    Param(&'a str, usize),
    Answer(&'a str),
}

struct Scanned<'a> {
    file: usize,
    tokens: Vec<Token<'a>>,
    /// For each bracket, the one that goes with it. Any other token has itself.
    partners: Vec<usize>,
    /// For each token inside a function, that function's `fn`.
    functions: Vec<Option<usize>>,
}

impl<'a> Scanned<'a> {
    fn new(file: usize, text: &'a str) -> Self {
        let tokens = tokens::split(text);
        let (mut partners, mut functions): (Vec<usize>, _) = ((0..tokens.len()).collect(), Vec::new());
        let (mut open, mut function) = (Vec::new(), None);
        for (at, token) in tokens.iter().enumerate() {
            function = function.or((token.text == "fn").then_some(at));
            functions.push(function);
            if matches!(token.text, "(" | "[" | "{" | "#{") {
                open.push(at);
            } else if let Some(start) = open.pop_if(|_| matches!(token.text, ")" | "]" | "}")) {
                (partners[start], partners[at]) = (at, start);
                function = function.filter(|_| token.text != "}" || !open.is_empty());
            }
        }
        Self { file, tokens, partners, functions }
    }

    fn text(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    fn before(&self, at: usize) -> &'a str {
        self.text(at.wrapping_sub(1))
    }

    /// The tokens from one on, with none from inside further brackets.
    fn level(&self, start: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(start), |&at| Some(self.partners.get(at)?.max(&at) + 1))
            .take_while(|&at| !matches!(self.text(at), "" | ")" | "]" | "}"))
    }

    /// Where each item inside a bracket starts.
    fn items(&self, open: usize) -> impl Iterator<Item = usize> {
        self.level(open + 1).filter(move |&at| at == open + 1 || self.before(at) == ",")
    }

    /// The first `{` of an `if` or a `switch`.
    fn block_after(&self, at: usize) -> Option<usize> {
        self.level(at).take(4 * REACH).find(|&at| self.text(at) == "{")
    }

    fn name(&self, at: usize) -> Node<'a> {
        let name = self.text(at);
        let is_field = matches!(self.before(at), "." | "?." | "::") || self.text(at + 1) == ":";
        match self.functions[at] {
            _ if is_field && name == "kind" => Node::Kind,
            Some(function) if !is_field && !name.starts_with(char::is_uppercase) => {
                Node::Local(self.file, function, name)
            }
            _ => Node::Field(self.file == 0, name),
        }
    }

    /// What the value that starts at a token may be. A sum is none of its parts.
    fn value(&self, start: usize, depth: usize) -> Vec<Node<'a>> {
        let inner = |at: usize| if depth < REACH { self.value(at, depth + 1) } else { Vec::new() };
        if self.text(start) == "if" {
            let Some(open) = self.block_after(start) else { return Vec::new() };
            let after = self.partners[open] + 1;
            return [inner(open), if self.text(after) == "else" { inner(after + 1) } else { Vec::new() }]
                .concat();
        } else if self.text(start) == "{" {
            let starts = self.level(start + 1).filter(|&at| matches!(self.before(at), "{" | ";" | "}"));
            return starts.filter(|&at| self.text(at) != "else").last().map_or(Vec::new(), inner);
        }
        let mut nodes = Vec::new();
        for at in self.level(start).take(REACH) {
            let token = &self.tokens[at];
            match token.text {
                "." | "?." | "::" => {}
                "[" | "(" if at == start => nodes = self.items(at).flat_map(inner).collect(),
                "(" if CHOOSING.contains(&self.before(at)) && nodes.is_empty() => nodes = inner(at + 1),
                "[" | "(" => {}
                "??" => return [nodes, inner(at + 1)].concat(),
                "+" => return Vec::new(),
                name if token.is_name() && self.text(at + 1) == "(" => {
                    if !CHOOSING.contains(&name) && !HOLDING.contains(&name) {
                        nodes = vec![Node::Answer(name)];
                    }
                }
                _ if token.is_name() => nodes = vec![self.name(at)],
                _ if token.class == Class::Text => nodes = vec![Node::Text(self.file, at)],
                _ => break,
            }
        }
        nodes
    }

    /// What the value that ends just before a token may be.
    fn value_before(&self, end: usize) -> Vec<Node<'a>> {
        let mut start = end;
        for _ in 0..REACH {
            match self.tokens.get(start.wrapping_sub(1)) {
                Some(token) if matches!(token.text, ")" | "]") => {
                    start = self.partners[start - 1].min(start - 1)
                }
                Some(token) if token.is_value() || matches!(token.text, "." | "?." | "::") => start -= 1,
                _ => break,
            }
        }
        if self.before(start) == "+" { Vec::new() } else { self.value(start, 0) }
    }

    /// Values that are linked by the token at a place. `known` are the functions whose parameters matter.
    fn links_at(&self, at: usize, known: &BTreeSet<&str>) -> Vec<Vec<Node<'a>>> {
        let with = |node: Node<'a>, start: usize| [vec![node], self.value(start, 0)].concat();
        let answer = || self.functions[at].map(|function| Node::Answer(self.text(function + 1)));
        let link = match (self.text(at), self.before(at)) {
            ("=" | "==" | "!=" | "in", _) => [self.value_before(at), self.value(at + 1, 0)].concat(),
            (":", _) if at > 0 => with(self.name(at - 1), at + 1),
            ("return", _) => answer().map_or(Vec::new(), |answer| with(answer, at + 1)),
            ("fn", _) => {
                answer().zip(self.block_after(at)).map_or(Vec::new(), |(answer, body)| with(answer, body))
            }
            ("switch", _) => {
                let cases = self.block_after(at).into_iter().flat_map(|open| self.level(open + 1));
                let patterns = cases.filter(|&at| matches!(self.text(at + 1), "=>" | "|" | "if"));
                patterns.map(|at| Node::Text(self.file, at)).chain(self.value(at + 1, 0)).collect()
            }
            ("(", name) if known.contains(name) => {
                return self
                    .items(at)
                    .enumerate()
                    .map(|(index, item)| with(Node::Param(name, index), item))
                    .collect();
            }
            ("(", "expect") => self.items(at).flat_map(|item| self.value(item, 0)).collect(),
            ("(", name) if HOLDING.contains(&name) => {
                [self.value_before(at - 1), self.value(at + 1, 0)].concat()
            }
            _ => return Vec::new(),
        };
        vec![link]
    }

    fn defined(&self) -> impl Iterator<Item = &'a str> {
        self.tokens.windows(2).filter(|pair| pair[0].text == "fn").map(|pair| pair[1].text)
    }

    fn roles(&self) -> Vec<&'a str> {
        let roles = (0..self.tokens.len()).find(|&at| self.text(at) == "ROLES" && self.text(at + 1) == "=");
        roles
            .into_iter()
            .flat_map(|at| self.items(at + 2))
            .map(|at| self.text(at).trim_matches('"'))
            .collect()
    }
}

/// For each of a pack's files, the places inside quotes that name a kind and not a role.
/// `game` is the text of the game's rules, whose helpers may take kinds.
pub fn kind_names(game: &str, files: &[&str]) -> Vec<Vec<Range<usize>>> {
    let texts = std::iter::once(&game).chain(files);
    let codes: Vec<Scanned> = texts.enumerate().map(|(file, text)| Scanned::new(file, text)).collect();
    let mut known: BTreeSet<&str> = codes.iter().flat_map(Scanned::defined).collect();
    let mut waiting = vec![Node::Kind];
    for verb in verbs::all(&[]).filter(|verb| !known.contains(verb.name())) {
        let params = || verb.signature.split(['(', ',']).skip(1).map(|param| param.trim_matches([' ', ')']));
        let has_kind = params().any(|param| param.contains("kind"));
        let is_kind =
            |param: &str| param.contains("kind") || param == "who" || (has_kind && param == "other");
        let kinds = params().enumerate().filter(|param| is_kind(param.1));
        waiting.extend(kinds.map(|(index, _)| Node::Param(verb.name(), index)));
    }
    known.extend(
        waiting.iter().filter_map(|node| if let Node::Param(name, _) = node { Some(*name) } else { None }),
    );

    let (mut links, mut links_of) = (Vec::new(), BTreeMap::<Node, Vec<usize>>::new());
    for code in &codes {
        for mut link in (0..code.tokens.len()).flat_map(|at| code.links_at(at, &known)) {
            // What a verb answers is not the same thing at every call.
            link.retain(|node| !matches!(node, Node::Answer(name) if !known.contains(name)));
            link.iter().for_each(|node| links_of.entry(*node).or_default().push(links.len()));
            links.push(link);
        }
    }
    let (roles, mut found) = (codes[0].roles(), vec![BTreeSet::new(); files.len()]);
    while let Some(node) = waiting.pop() {
        for link in links_of.remove(&node).unwrap_or_default() {
            waiting.append(&mut links[link]);
        }
        if let Node::Text(file @ 1.., at) = node
            && let Some(name) = codes[file].text(at).strip_prefix('"').and_then(|text| text.strip_suffix('"'))
            && !roles.contains(&name)
        {
            found[file - 1].insert((codes[file].tokens[at].start + 1, name.len()));
        }
    }
    found.into_iter().map(|places| places.into_iter().map(|(at, length)| at..at + length).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each `"yes"` is used as a kind, and no `"no"` is.
    #[test]
    fn text_is_followed_to_where_it_names_a_kind() {
        const GAME: &str = r#"const ROLES = #{ pig: #{} }; fn drop_in(x, what) { add(what, #{ x: x }); }
            fn is(name) { this.kind == name } fn shout(text) { print(text); }"#;
        let scripts = [
            r#"fn f() { add("yes", #{ color: "no" }); count("yes"); all("pig"); this.after(1, "no"); }"#,
            r#"fn f(e) { e.kind == "yes" || "yes" != at(1, 2)?.kind || e.role == "no" || e.kind in ["yes", "yes"] }"#,
            r#"fn f(e) { switch e.kind { "yes" | "yes" => "no", "yes" if true => 1 } }"#,
            r#"const COLOR = "no"; const ALL = ["yes", "yes"]; let pal = "yes"; fn f() { add(pick(ALL)); add(this.pal); }"#,
            r#"fn f(e) { drop_in(1, "yes"); e.is("yes"); shout("no"); print(e.kind); print("no"); }"#,
            r#"fn f(e) { let k = e.kind; k == "yes" } fn g() { let k = "no"; print(k); add("no" + 1); }"#,
            r#"fn pal() { if true { return "yes"; } if true { "yes" } else { "yes" } } fn f() { add(pal()); }"#,
            r#"fn f() { let all = []; all.push("yes"); for k in all { add(k); } ["yes"].contains(this.kind); }"#,
            r#"fn test_it() { expect(at(0, 0).kind, "yes"); expect(label(), "no"); } // add("no")"#,
        ];
        for script in scripts {
            let wanted: Vec<_> = script.match_indices("yes").map(|found| found.0..found.0 + 3).collect();
            assert_eq!(kind_names(GAME, &[script]), [wanted], "{script}");
        }
    }
}
