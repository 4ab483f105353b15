//! Finds the bracket that was left open, or the one too many.
//!
//! The parser only notices at the end of the file. The indentation tells which block was meant to end.

use super::tokens::{Class, Token};

pub fn closer_of(opener: &str) -> Option<&'static str> {
    match opener {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" | "#{" => Some("}"),
        _ => None,
    }
}

fn is_closer(token: &Token) -> bool {
    matches!(token.text, ")" | "]" | "}")
}

/// The innermost bracket that is open just before a token.
pub fn enclosing(tokens: &[Token], index: usize) -> Option<usize> {
    let mut depth = 0;
    (0..index).rev().find(|&at| {
        depth += i32::from(is_closer(&tokens[at])) - i32::from(closer_of(tokens[at].text).is_some());
        depth < 0
    })
}

/// Whether the first bracket that could close this one is of its sort.
pub fn is_closed(tokens: &[Token], opener: usize) -> bool {
    let mut depth = 0;
    let closer = tokens[opener..].iter().find(|token| {
        depth += i32::from(closer_of(token.text).is_some()) - i32::from(is_closer(token));
        depth == 0
    });
    closer.map(|closer| closer.text) == closer_of(tokens[opener].text)
}

/// How many more braces open than close.
pub fn surplus(tokens: &[Token]) -> i32 {
    tokens
        .iter()
        .map(|token| i32::from(matches!(token.text, "{" | "#{")) - i32::from(token.text == "}"))
        .sum()
}

/// The brace that most likely lacks its `}`.
pub fn unclosed_brace(tokens: &[Token]) -> Option<usize> {
    let (mut open, mut suspect) = (Vec::<usize>::new(), None);
    for (index, token) in tokens.iter().enumerate() {
        if let Some(&brace) = open.last() {
            let (outer, first) = (tokens[brace].indent, &tokens[brace + 1]);
            let is_indented = !first.starts_line || first.indent > outer;
            let has_left = token.indent < outer || (token.indent == outer && token.text != "}");
            if token.starts_line && is_indented && has_left {
                suspect = suspect.or(Some(brace));
            }
            if token.text == "fn" || token.class == Class::End {
                return suspect.or(Some(brace));
            }
        }
        match token.text {
            "{" | "#{" => open.push(index),
            "}" => drop(open.pop()),
            _ => {}
        }
        suspect = suspect.filter(|_| !open.is_empty());
    }
    None
}
