//! Turns a parse error into a sentence that a student can act on.
//!
//! The parser stops where it can no longer go on, which is often just past the mistake. So this
//! looks along that line for a known habit, then at the brackets, and only then at what Rhai said.

mod brackets;
mod habits;
pub mod size;
pub mod tokens;

use std::ops::Range;
use std::sync::Arc;

use rhai::{LexError, ParseError, ParseErrorType as Error};

use self::tokens::{Class, Token};
use crate::base::{Cause, File, Place, Problem, limits};

/// A file's tokens, and the one at which the parser stopped.
struct Scene<'a> {
    file: &'a Arc<File>,
    tokens: Vec<Token<'a>>,
    index: usize,
}

const NO_TOKEN: Token = Token { class: Class::End, text: "", start: 0, indent: 0, starts_line: true };
/// Tokens before the parser's stop that are searched for a habit.
const LOOK_BACK: usize = 40;

pub fn explain(file: &Arc<File>, error: &ParseError) -> Problem {
    let position = error.position();
    let place = Place::at(file, position.line().unwrap_or(1), position.position().unwrap_or(1));
    if let Some(problem) = size::passed_limit() {
        let line = place.line().min(limits::SCRIPT_LINES + 1);
        return problem.at(if line < place.line() { Place::at(file, line, 1) } else { place });
    }
    let tokens = tokens::split(&file.text);
    let index = tokens.partition_point(|token| token.span().end <= place.span.start).min(tokens.len() - 1);
    let scene = Scene { file, tokens, index };
    let start = scene.line_of(index.saturating_sub(1)).start.max(index.saturating_sub(LOOK_BACK));
    scene
        .division()
        .or_else(|| (start..=index).find_map(|index| scene.habit(index)))
        .or_else(|| scene.bad_text(error.err_type()))
        .or_else(|| scene.bad_name(error.err_type()))
        .or_else(|| scene.bad_bracket(error.err_type()))
        .or_else(|| scene.bad_statement(error.err_type()))
        .unwrap_or_else(|| scene.unexpected())
}

impl<'a> Scene<'a> {
    fn say(&self, index: usize, message: impl AsRef<str>, fix: impl AsRef<str>) -> Option<Problem> {
        Some(Problem::script(message).at(Place::new(self.file, self.tokens[index].span())).fix(fix))
    }

    /// Points just past the token before the parser's stop, where something is missing.
    fn say_missing(&self, message: impl AsRef<str>, fix: impl AsRef<str>) -> Option<Problem> {
        let end = self.before(self.index, 1).span().end;
        Some(Problem::script(message).at(Place::new(self.file, end..end)).fix(fix))
    }

    fn before(&self, index: usize, steps: usize) -> &Token<'a> {
        index.checked_sub(steps).map_or(&NO_TOKEN, |index| &self.tokens[index])
    }

    fn after(&self, index: usize, steps: usize) -> &Token<'a> {
        self.tokens.get(index + steps).unwrap_or(&NO_TOKEN)
    }

    fn line_of(&self, index: usize) -> Range<usize> {
        let starts_line = |at: &usize| self.tokens[*at].starts_line;
        (0..=index).rfind(starts_line).unwrap_or(0)
            ..(index + 1..self.tokens.len()).find(starts_line).unwrap_or(index + 1)
    }

    fn line_has(&self, index: usize, text: &str) -> bool {
        self.tokens[self.line_of(index)].iter().any(|token| token.text == text)
    }

    fn starts_statement(&self, index: usize) -> bool {
        self.tokens[index].starts_line || matches!(self.before(index, 1).text, ";" | "{" | "}")
    }

    /// The first token of the statement that leads up to this one.
    fn statement_head(&self, index: usize) -> &Token<'a> {
        &self.tokens[(0..index).rfind(|&at| self.starts_statement(at)).unwrap_or(0)]
    }

    fn enclosing(&self, index: usize) -> Option<usize> {
        brackets::enclosing(&self.tokens, index)
    }

    fn enclosing_text(&self, index: usize) -> &str {
        self.enclosing(index).map_or("", |opener| self.tokens[opener].text)
    }

    /// A `//` on the line before the parser's stop that hides the rest of a sum.
    fn division(&self) -> Option<Problem> {
        let from = self.line_of(self.index.saturating_sub(1)).start.saturating_sub(1);
        let near = self.tokens[from].start..self.tokens[self.index].start;
        let tokens = tokens::with_comments(&self.file.text);
        let mut pairs = tokens.windows(2).filter(|pair| near.contains(&pair[1].start));
        pairs.find_map(|pair| super::warn::floor_division(self.file, &pair[0], &pair[1]))
    }

    fn bad_text(&self, error: &Error) -> Option<Problem> {
        let Error::BadInput(error) = error else { return None };
        let here = self.tokens[self.index].text;
        match error {
            LexError::UnterminatedString => {
                let text = (0..=self.index).rfind(|&at| self.tokens[at].class == Class::Text)?;
                let quote = if self.tokens[text].text.starts_with('"') {
                    "a straight quote: \""
                } else {
                    "a backtick"
                };
                self.say(text, "this text is never closed", format!("end it with {quote}"))
            }
            LexError::MalformedEscapeSequence(escape) => self.say(
                self.index,
                format!("`{escape}` has no meaning in text"),
                "for a backslash, write two: `\\\\`",
            ),
            LexError::MalformedChar(_) => {
                self.say(self.index, "text needs double quotes", "write \" at both ends")
            }
            LexError::MalformedNumber(_) | LexError::MalformedIdentifier(_) => self.say(
                self.index,
                format!("`{here}` is neither a number nor a name"),
                "write a number as `12` or `1.5`, and start a name with a letter",
            ),
            _ => None,
        }
    }

    fn bad_name(&self, error: &Error) -> Option<Problem> {
        let (here, before) = (&self.tokens[self.index], self.before(self.index, 1));
        let in_parameters =
            self.enclosing(self.index).is_some_and(|opener| self.before(opener, 2).text == "fn");
        let wants_name =
            matches!(error, Error::VariableExpected | Error::FnMissingName | Error::PropertyExpected)
                || (in_parameters && matches!(before.text, "(" | ","));
        let say = |message: &str, fix: &str| self.say(self.index, message, fix);
        match error {
            _ if here.text == "eval" => {
                say("a script cannot use `eval`", "write the code out, or put it in a function")
            }
            _ if here.text == "this" && in_parameters => {
                say("`this` is not a parameter", "leave it out: a hook always has `this`")
            }
            _ if here.class == Class::Word && (wants_name || matches!(error, Error::Reserved(_))) => say(
                &format!("`{}` is a reserved word, so it cannot be a name", here.text),
                &format!("choose another, such as `my_{}`", here.text),
            ),
            Error::VariableExpected | Error::FnMissingName | Error::PropertyExpected
                if before.text != "," =>
            {
                self.say_missing(
                    format!("a name is missing after `{}`", before.text),
                    "write one that starts with a letter",
                )
            }
            Error::FnDuplicatedDefinition(name, _) => {
                let second =
                    (0..=self.index + 1).rfind(|&at| self.after(at, 0).text == name).unwrap_or(self.index);
                self.say(
                    second,
                    format!("there is already a function `{name}` with these parameters"),
                    "remove or rename one of the two",
                )
            }
            Error::FnDuplicatedParam(_, name)
            | Error::DuplicatedProperty(name)
            | Error::DuplicatedVariable(name) => {
                say(&format!("`{name}` is given twice"), "remove or rename one of the two")
            }
            _ => None,
        }
    }

    fn bad_bracket(&self, error: &Error) -> Option<Problem> {
        let (here, surplus) = (&self.tokens[self.index], brackets::surplus(&self.tokens));
        let never_closed = |opener: usize| {
            let text = self.tokens[opener].text;
            let closer = brackets::closer_of(text)?;
            let part = if text == "{" { "block" } else { "list" };
            let fix = if text == "(" {
                "add the `)` that goes with it".into()
            } else {
                format!("add `{closer}` where its {part} ends")
            };
            self.say(opener, format!("this `{text}` is never closed"), fix)
        };
        let opener = self.enclosing(self.index);
        let inner = opener.filter(|&opener| matches!(self.tokens[opener].text, "(" | "["));
        let ends_block = matches!(here.text, "" | "else" | "fn") || *error == Error::WrongFnDefinition;
        if let Some(inner) = inner.filter(|&inner| !brackets::is_closed(&self.tokens, inner)) {
            never_closed(inner)
        } else if surplus > 0 && (ends_block || self.enclosing_text(self.index) == "#{") {
            never_closed(brackets::unclosed_brace(&self.tokens)?)
        } else if here.text == "}"
            && opener.is_none()
            && let Some(early) = self.closed_at_once()
        {
            self.say(
                early,
                "this `}` ends the block before its first line",
                "remove it: a later `}` is there for that",
            )
        } else if (here.text == "}" && opener.is_none())
            || (matches!(here.text, ")" | "]") && inner.is_none())
        {
            self.say(
                self.index,
                format!("this `{}` closes nothing", here.text),
                "remove it, or add the bracket that opens it",
            )
        } else {
            None
        }
    }

    /// The `}` that an editor put right after the `{` of a loop or an `if`, above the lines meant for it.
    fn closed_at_once(&self) -> Option<usize> {
        let function = (0..self.index).rfind(|&at| self.tokens[at].text == "fn").unwrap_or(0);
        (function..self.index).rfind(|&at| {
            let (open, close, next) = (self.before(at, 1), &self.tokens[at], self.after(at, 1));
            (open.text, close.text) == ("{", "}")
                && !close.starts_line
                && next.starts_line
                && next.text != "}"
                && ["if", "else", "for", "while", "loop"].contains(&self.statement_head(at - 1).text)
        })
    }

    fn bad_statement(&self, error: &Error) -> Option<Problem> {
        let (here, before) = (&self.tokens[self.index], self.before(self.index, 1));
        let say = |message: &str, fix: &str| self.say(self.index, message, fix);
        match error {
            Error::MissingToken(token, _) => self.missing_token(token),
            Error::FnMissingParams(name) => {
                self.say_missing("a function needs brackets after its name", format!("write `fn {name}()`"))
            }
            Error::FnMissingBody(_) => self.missing_token("{"),
            Error::WrongFnDefinition => {
                say("a function cannot be inside another block", "move it below the `}` that ends this one")
            }
            Error::LoopBreak => say(
                &format!("`{}` only works inside a loop", here.text),
                "to leave a function, write `return;`",
            ),
            Error::AssignmentToConstant(name) if !name.is_empty() => {
                say(&format!("`{name}` is a `const`, so it cannot change"), "declare it with `let`")
            }
            Error::AssignmentToConstant(_) | Error::AssignmentToInvalidLHS(_) => self.bad_assignment(),
            Error::MismatchedType(wanted, found) if wanted.contains("bool") => say(
                &format!(
                    "this must be true or false, but it is {}",
                    found.replace("a string", "text").replace("an object map", "a map")
                ),
                "compare it with something, as in `x == 1 || x == 2`",
            ),
            Error::MismatchedType(wanted, _) if wanted.contains("iterable") => {
                Some(super::explain::not_iterable().at(Place::new(self.file, here.span())))
            }
            Error::MalformedIndexExpr(_) => say(
                "this cannot pick an item",
                "an array takes a whole number between `[` and `]`, and a map takes text",
            ),
            Error::WrongSwitchDefaultCase => {
                say("the `_` case must come last", "move it below the other cases")
            }
            Error::ExprTooDeep => say(
                &format!("this code is past the nesting limit of {} levels", limits::CODE_NESTING),
                "split it into several statements or functions",
            )
            .map(|problem| problem.because(Cause::Limit)),
            Error::ExprExpected(wanted) if wanted.contains("literal") => {
                say("a `switch` case must be a plain number or text", "use `if` and `else if` here")
            }
            _ if here.text == "else" => say(
                "this `else` follows no `if`",
                "put it straight after the `}` of an `if`, with no `;` between",
            ),
            _ if before.class == Class::Symbol
                && !before.ends_value()
                && matches!(here.text, ";" | ")" | "]" | "}" | "") =>
            {
                self.say_missing(format!("a value is missing after `{}`", before.text), "write one here")
            }
            Error::ExprExpected(_) => self.say_missing(
                format!("something is missing after `{}`", before.text),
                "write it before the `{`",
            ),
            _ => None,
        }
    }

    fn missing_token(&self, token: &str) -> Option<Problem> {
        let (here, before) = (&self.tokens[self.index], self.before(self.index, 1));
        let head = self.statement_head(self.index);
        match token {
            "{" if here.text == ";" && self.after(self.index, 1).text == "{" => {
                let problem =
                    self.say(self.index, "this `;` cuts the block off from its line", "remove it")?;
                Some(problem.replacing(here.span(), ""))
            }
            ";" if before.text == "pass" => {
                self.say(self.index - 1, "Rhai has no `pass`", "leave the braces empty: `{ }`")
            }
            ";" if here.text == "{" && head.is_name() && self.enclosing(self.index).is_none() => {
                let place = Place::new(self.file, head.span());
                Some(
                    Problem::script("a function starts with `fn`")
                        .at(place)
                        .fix(format!("write `fn {}(...)`", head.text)),
                )
            }
            ";" if here.starts_line || here.class == Class::Word && !here.is_name() => {
                self.say_missing("this statement does not end", "add `;`")
            }
            ";" if here.is_value() => self.say_missing(
                "something is missing here",
                "add `;` to end the statement, or an operator such as `+`",
            ),
            "," | ")" | "]" | "}" if here.is_value() || matches!(here.text, "[" | "#{") => {
                self.say_missing("a comma is missing between these items", "add `,`")
            }
            "{" if before.text == "else" && self.line_has(self.index, "{") => {
                self.say(self.index - 1, "`else` takes no condition", "write `else if`")
            }
            "{" => self.say_missing(
                "a block needs braces, even for one line",
                "write `{` here, and `}` where the block ends",
            ),
            "in" => self.say_missing("this `for` loop has no `in`", "write `for item in list { ... }`"),
            ";" | "," | ")" | "]" | "}" => None,
            _ => self.say_missing(format!("`{token}` is missing here"), format!("add `{token}`")),
        }
    }

    fn bad_assignment(&self) -> Option<Problem> {
        let start = (0..=self.index).rfind(|&at| self.starts_statement(at))?;
        let is_assignment =
            |at: &usize| matches!(self.tokens[*at].text, "=" | "+=" | "-=" | "*=" | "/=" | "%=" | "**=");
        let operator = (start..self.tokens.len()).find(is_assignment)?;
        let code = |range: Range<usize>| {
            self.file.text[self.tokens[range.start].start..self.tokens[range.end].start].trim()
        };
        let place = Place::new(self.file, self.tokens[start].start..self.before(operator, 1).span().end);
        let has_call = (start..operator).any(|at| self.tokens[at].text == "(");
        let problem = match (start..operator).rfind(|&at| self.tokens[at].text == ".") {
            Some(dot) if has_call && dot + 2 == operator => {
                Problem::script("a field cannot be changed through a call").fix(format!(
                    "name it first: `let it = {};` then `it{} ...;`",
                    code(start..dot),
                    code(dot..operator + 1)
                ))
            }
            _ if has_call => Problem::script("what a call returns cannot be changed in place")
                .fix("keep it in a variable with `let`, and change that"),
            _ => Problem::script("only a variable or a field can be given a value")
                .fix("put its name on the left, or write `==` to compare"),
        };
        Some(problem.at(place))
    }

    fn unexpected(&self) -> Problem {
        let here = &self.tokens[self.index];
        let (message, span, fix) = match here.class {
            Class::End => (
                "the file ends in the middle of a statement".into(),
                self.before(self.index, 1).span(),
                "finish it, or remove it",
            ),
            _ => (
                format!("`{}` does not belong here", here.text),
                here.span(),
                "remove it, or add what is missing before it",
            ),
        };
        Problem::script(message).at(Place::new(self.file, span)).fix(fix)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const PIECES: &str = "fn launch ( ) { } [ ] #{ # ; , : . = == => + ++ \" ' ` ${ // /* */ \n \n let const if else for in \
        while def elif not and is this x 1 1.5 é “ – switch try catch import | || _ \\ spawn return f \"a\"";

    proptest! {
        #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_mistake_gets_a_place_and_a_fix(
            start in prop::sample::select(vec!["", "fn f() { ", "let a = ", "f("]),
            pieces in prop::collection::vec((prop::sample::select(PIECES.split(' ').collect::<Vec<_>>()), any::<bool>()), 1..8),
        ) {
            let code: String = pieces.iter().flat_map(|&(piece, spaced)| [piece, if spaced { " " } else { "" }]).collect();
            let file = File::new("a.rhai", format!("{start}{code}"));
            if let Err(error) = crate::script::run::engine::parser().compile(&file.text) {
                let problem = explain(&file, &error);
                prop_assert!(problem.place.is_some() && problem.fix.is_some());
                prop_assert!(problem.to_string().contains('^'));
            }
        }
    }
}
