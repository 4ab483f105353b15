//! Splits a script into words, text and symbols.
//!
//! Rhai's own tokenizer stops at the first thing that it does not know, and gives no lengths.
//! This one reads anything, so that a mistake can be told from what stands around it.

use std::ops::Range;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    /// In any sort of quotes, which are part of it.
    Text,
    Symbol,
    Comment,
    /// The empty token that ends every file.
    End,
}

#[derive(Debug, Clone, Copy)]
pub struct Token<'a> {
    pub class: Class,
    pub text: &'a str,
    pub start: usize,
    /// The width of the white space that its line starts with.
    pub indent: usize,
    pub starts_line: bool,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// Whether an expression can end with it.
    pub fn ends_value(&self) -> bool {
        matches!(self.text, ")" | "]" | "}") || self.is_value()
    }

    pub fn is_value(&self) -> bool {
        matches!(self.class, Class::Number | Class::Text) || self.is_name()
    }

    pub fn is_name(&self) -> bool {
        self.class == Class::Word && !KEYWORDS.contains(&self.text)
    }
}

pub const KEYWORDS: &[&str] = &[
    "let", "const", "fn", "private", "if", "else", "switch", "while", "until", "loop", "do", "for", "in",
    "break", "continue", "return", "throw", "try", "catch", "import", "export", "as",
];

/// Longest first.
const LONG_SYMBOLS: &[&str] = &[
    "===", "!==", "..=", "**=", "<<=", ">>=", "<<", ">>", "&=", "|=", "^=", "==", "!=", "<=", ">=", "=>",
    "=<", "<>", "->", ":=", "+=", "-=", "*=", "/=", "%=", "++", "--", "**", "&&", "||", "??", "?.", "..",
    "::", "#{",
];

pub fn unquoted(text: &str) -> &str {
    let text = if text.starts_with('#') { text.trim_matches('#') } else { text };
    let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '`' | '\'')) else {
        return text;
    };
    text[1..].strip_suffix(quote).unwrap_or(&text[1..])
}

pub fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// The tokens outside comments. The code inside `${ }` is split too.
pub fn split(code: &str) -> Vec<Token<'_>> {
    let mut tokens = with_comments(code);
    tokens.retain(|token| token.class != Class::Comment);
    tokens
}

pub fn with_comments(code: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    let (mut indent, mut starts_line) = (0, true);
    // For each open brace, whether text goes on after it closes.
    let mut braces = Vec::new();
    let mut text_resumes = false;
    while let Some(first) = code[at..].chars().next() {
        let rest = &code[at..];
        let raw = if first == '#' && !code[..at].ends_with('#') { raw_length(rest) } else { 0 };
        let (class, length) = match first {
            _ if text_resumes => (Some(Class::Text), template_length(rest)),
            '`' => (Some(Class::Text), 1 + template_length(&rest[1..])),
            '"' | '\'' => (Some(Class::Text), quoted_length(rest, first)),
            '#' if raw > 0 => (Some(Class::Text), raw),
            '/' if rest.starts_with("//") => (Some(Class::Comment), rest.find('\n').unwrap_or(rest.len())),
            '/' if rest.starts_with("/*") => (Some(Class::Comment), comment_length(rest)),
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if first.is_ascii_digit() => (Some(Class::Number), number_length(rest)),
            _ if is_word_character(first) => (Some(Class::Word), word_length(rest)),
            '(' | ')' | '[' | ']' | '{' | '}' | ',' | ';' => (Some(Class::Symbol), 1),
            _ => {
                let long = LONG_SYMBOLS.iter().find(|symbol| rest.starts_with(**symbol));
                (Some(Class::Symbol), long.map_or(first.len_utf8(), |symbol| symbol.len()))
            }
        };
        let text = &rest[..length];
        text_resumes = false;
        match (class, text) {
            (Some(Class::Symbol), "{" | "#{") => braces.push(
                tokens.last().is_some_and(|last| last.class == Class::Text && last.text.ends_with('$')),
            ),
            (Some(Class::Symbol), "}") => text_resumes = braces.pop().unwrap_or(false),
            (None, "\n") => (indent, starts_line) = (0, true),
            (None, " ") if starts_line => indent += 1,
            (None, "\t") if starts_line => indent += 4,
            _ => {}
        }
        if let Some(class) = class {
            tokens.push(Token { class, text, start: at, indent, starts_line });
            starts_line &= class == Class::Comment;
        }
        at += length;
    }
    tokens.push(Token { class: Class::End, text: "", start: at, indent: 0, starts_line: true });
    tokens
}

fn word_length(rest: &str) -> usize {
    rest.find(|c| !is_word_character(c)).unwrap_or(rest.len())
}

fn number_length(rest: &str) -> usize {
    let whole = word_length(rest);
    let with_part = |length: usize, marks: &[char]| match rest[length..].strip_prefix(marks) {
        Some(part) if part.starts_with(|c: char| c.is_ascii_digit()) => length + 1 + word_length(part),
        _ => length,
    };
    let length = with_part(whole, &['.']);
    let has_exponent = rest[..length].ends_with('e') && !rest.starts_with("0x");
    if has_exponent { with_part(length, &['-', '+']) } else { length }
}

/// Text such as `#"..."#`, or 0 where the `#` is more likely the start of a Python comment.
fn raw_length(rest: &str) -> usize {
    let inside = rest.trim_start_matches('#');
    let marks = &rest[..rest.len() - inside.len()];
    let end = inside.strip_prefix('"').and_then(|text| text.find(&format!("\"{marks}")));
    end.map_or(0, |end| end + 2 * (marks.len() + 1))
}

/// Up to the closing quote, or else the end of the line.
fn quoted_length(rest: &str, quote: char) -> usize {
    let mut escaped = false;
    for (at, c) in rest.char_indices().skip(1) {
        match c {
            _ if std::mem::take(&mut escaped) => {}
            '\\' => escaped = true,
            '\n' => return at,
            _ if c == quote => return at + 1,
            _ => {}
        }
    }
    rest.len()
}

/// Up to the closing backtick, or the `$` of a `${`.
fn template_length(rest: &str) -> usize {
    let mut marks = rest.match_indices(['`', '$']);
    marks
        .find(|&(at, mark)| mark == "`" || rest[at..].starts_with("${"))
        .map_or(rest.len(), |mark| mark.0 + 1)
}

fn comment_length(rest: &str) -> usize {
    let (mut depth, mut at) = (0, 0);
    while let Some(pair) = rest.as_bytes().get(at..at + 2) {
        let step = i32::from(pair == b"/*") - i32::from(pair == b"*/");
        depth += step;
        at += if step == 0 { 1 } else { 2 };
        if depth == 0 {
            return at;
        }
    }
    rest.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_are_skipped_and_code_in_text_is_split() {
        let tokens = split("a /* b /* c */ */ += `x${ y }z` // d\n\t\"e\\\"//\" 1.5..2");
        let texts: Vec<&str> = tokens.iter().map(|token| token.text).collect();
        assert_eq!(texts, ["a", "+=", "`x$", "{", "y", "}", "z`", "\"e\\\"//\"", "1.5", "..", "2", ""]);
        assert_eq!((tokens[7].starts_line, tokens[7].indent), (true, 4));
    }
}
