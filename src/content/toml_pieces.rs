//! Cuts the entities out of a TOML level, so that each is parsed alone.
//!
//! TOML's own tree takes up to a thousand times the room of its text, so only a bounded part of a
//! file is ever parsed at once.

use std::ops::Range;
use std::sync::Arc;

use toml_parser::lexer::TokenKind;

use crate::base::text::grouped;
use crate::base::{File, Outcome, Place, Problem, limits};

/// Values in a level: each `=`, `[` and `{`, and each comma in a list.
pub const LEVEL_VALUES: usize = 3_000_000;
/// The characters `=`, `.`, `[` and `{` in one entity, or in all that is no entity. Each may make a table.
pub const LEVEL_KEYS: usize = 200_000;
/// Words, signs, comments, spaces and line ends in the same.
pub const LEVEL_TOKENS: usize = 4_100_000;

/// The text of one entity: an `[[entity]]` with its keys, or an inline table and all up to the next.
pub struct Piece {
    pub span: Range<usize>,
    pub is_inline: bool,
}

#[derive(Default)]
struct TextSize {
    keys: usize,
    tokens: usize,
}

#[derive(Default)]
struct Cutter {
    pieces: Vec<Piece>,
    /// The piece that has not ended yet.
    open: Option<(Piece, TextSize)>,
    rest: TextSize,
    /// The size of the last entity, if that is a piece that has ended.
    last: Option<TextSize>,
    values: usize,
    /// The first entity stays with the rest, so that TOML still sees the key and where it stands.
    has_met_first: bool,
}

fn past(limit: usize, what: &str) -> Problem {
    Problem::input(format!("the level is past the limit of {} {what}", grouped(limit as u64)))
}

impl Cutter {
    fn begin(&mut self, start: usize, is_inline: bool) -> Outcome {
        self.end(start);
        if self.pieces.len() + 1 >= limits::ENTITIES {
            let most = grouped(limits::ENTITIES as u64);
            return Err(Problem::input(format!("the level is past the entity limit of {most}")));
        } else if std::mem::replace(&mut self.has_met_first, true) {
            self.open = Some((Piece { span: start..start, is_inline }, TextSize::default()));
        }
        Ok(())
    }

    fn end(&mut self, end: usize) {
        if let Some((piece, size)) = self.open.take() {
            self.pieces.push(Piece { span: piece.span.start..end, ..piece });
            self.last = Some(size);
        }
    }

    /// Leaves the last entity with the rest after all.
    fn take_back_last(&mut self) {
        if let Some(size) = self.last.take() {
            self.pieces.pop();
            self.rest = TextSize { keys: self.rest.keys + size.keys, tokens: self.rest.tokens + size.tokens };
        }
    }

    fn count(&mut self, kind: TokenKind, is_in_list: bool) -> Outcome {
        use TokenKind::{Comma, Dot, Equals, LeftCurlyBracket, LeftSquareBracket};
        let size = self.open.as_mut().map_or(&mut self.rest, |open| &mut open.1);
        size.tokens += usize::from(kind != TokenKind::Eof);
        size.keys += usize::from(matches!(kind, Equals | Dot | LeftCurlyBracket | LeftSquareBracket));
        self.values += usize::from(
            matches!(kind, Equals | LeftCurlyBracket | LeftSquareBracket) || (kind == Comma && is_in_list),
        );
        match () {
            _ if size.keys > LEVEL_KEYS => Err(past(LEVEL_KEYS, "keys and tables in one part")),
            _ if size.tokens > LEVEL_TOKENS => Err(past(LEVEL_TOKENS, "words and signs in one part")),
            _ if self.values > LEVEL_VALUES => Err(past(LEVEL_VALUES, "values")),
            _ => Ok(()),
        }
    }
}

/// What follows the key `entity`, if the text starts with that.
fn after_entity(text: &str) -> Option<&str> {
    let text = text.trim_start_matches([' ', '\t', '"', '\'']);
    let rest = text.get(..6).filter(|key| key.eq_ignore_ascii_case("entity")).map(|_| &text[6..])?;
    Some(rest.trim_start_matches([' ', '\t', '"', '\'']))
}

/// Every entity but the first, in order. It refuses a level that is past a limit.
pub fn entity_pieces(file: &Arc<File>) -> Outcome<Vec<Piece>> {
    let (mut cutter, mut brackets) = (Cutter::default(), Vec::new());
    let (mut is_line_start, mut is_at_top, mut is_in_entities, mut wants_item) = (true, true, false, true);
    for token in toml_parser::Source::new(&file.text).lex() {
        let (kind, start) = (token.kind(), token.span().start());
        let here = |problem: Problem| problem.at(Place::new(file, start..start + 1));
        let is_blank = matches!(kind, TokenKind::Whitespace | TokenKind::Comment | TokenKind::Newline);
        if is_line_start && brackets.is_empty() && !is_blank {
            let line = &file.text[start..];
            let is_heading = kind == TokenKind::LeftSquareBracket;
            is_at_top &= !is_heading;
            is_in_entities = is_at_top && after_entity(line).is_some_and(|rest| rest.starts_with('='));
            match is_heading.then(|| after_entity(line.trim_start_matches('['))) {
                Some(Some(rest)) if rest.starts_with("]]") => cutter.begin(start, false).map_err(here)?,
                // A table inside an entity. It belongs to the last one, whatever came between.
                Some(Some(rest)) if rest.starts_with('.') && cutter.open.is_some() => {}
                Some(Some(rest)) if rest.starts_with('.') => cutter.take_back_last(),
                Some(_) => cutter.end(start),
                None => {}
            }
        }
        let is_between_items = is_in_entities && brackets == [TokenKind::LeftSquareBracket];
        match kind {
            TokenKind::LeftCurlyBracket if is_between_items && wants_item => {
                cutter.begin(start, true).map_err(here)?
            }
            TokenKind::RightSquareBracket if is_between_items => cutter.end(start),
            _ => {}
        }
        cutter.count(kind, brackets.last() == Some(&TokenKind::LeftSquareBracket)).map_err(here)?;
        if is_between_items && !is_blank {
            wants_item = kind == TokenKind::Comma;
        }
        match kind {
            TokenKind::LeftSquareBracket | TokenKind::LeftCurlyBracket => brackets.push(kind),
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => drop(brackets.pop()),
            _ => {}
        }
        is_line_start = kind == TokenKind::Newline || (is_line_start && is_blank);
    }
    cutter.end(file.text.len());
    Ok(cutter.pieces)
}
