//! A game's `LEGEND`, and the reading of levels that are drawn with it.

use std::sync::Arc;

use crate::base::text::suggest;
use crate::base::{File, Outcome, Problem, limits};
use crate::sim::{Level, Row};
use crate::world::{SharedMap, Value};

/// Strange characters that a row may have and still be taken for a row with a slip in it.
const SLIPS: usize = 2;

#[derive(Debug, Clone)]
pub struct Legend(SharedMap);

/// The entities of one cell, each a map of its kind and fields.
fn entities_of(entry: &Value) -> &[Value] {
    match entry {
        Value::Nothing => &[],
        Value::Array(several) => several,
        one => std::slice::from_ref(one),
    }
}

impl Legend {
    pub fn read(setting: &Value) -> Outcome<Self> {
        let is_entity = |entity: &Value| matches!(entity, Value::Map(map) if map.get("kind").and_then(Value::text).is_some());
        match setting {
            Value::Map(map) if map.values().flat_map(entities_of).all(is_entity) => Ok(Self(map.clone())),
            _ => Err(Problem::script(
                "`LEGEND` must map each character to `#{ kind: \"name\" }`, or to `()` for a gap",
            )
            .fix("for several entities in one cell, put their maps in an array")),
        }
    }

    fn entry(&self, symbol: char) -> Option<&Value> {
        let in_case = |symbol: String| self.0.get(symbol.as_str());
        (self.0.get(&*symbol.encode_utf8(&mut [0; 4])))
            .or_else(|| in_case(symbol.to_lowercase().collect()))
            .or_else(|| in_case(symbol.to_uppercase().collect()))
    }

    pub fn has(&self, symbol: char) -> bool {
        self.entry(symbol).is_some()
    }

    /// What a character puts in its cell, in order.
    pub fn entities(&self, symbol: char) -> Outcome<&[Value]> {
        self.entry(symbol).map(entities_of).ok_or_else(|| match symbol {
            '\t' => Problem::input("a space is a cell in this game, so a tab's width is not known")
                .fix("type spaces in its place"),
            _ => Problem::input(format!("`{symbol}` stands for nothing in this game"))
                .fix(suggest("", self.0.keys().map(|key| &**key))),
        })
    }

    /// Each character of a row that is meant as a cell, and its offset.
    pub fn cells<'a>(&'a self, text: &'a str) -> impl Iterator<Item = (usize, char)> {
        let has_space = self.has(' ');
        let text = if self.has('\t') { text } else { text.trim_end_matches('\t') };
        let is_cell = move |c: char| !Row::is_separator(c) || self.has(c) || (c == '\t' && has_space);
        text.char_indices().filter(move |(_, c)| is_cell(*c))
    }

    /// The characters that are neither cells nor separators, as far as it matters how many there are.
    pub fn strangers(&self, text: &str) -> Vec<usize> {
        let strange = text.char_indices().filter(|(_, c)| !Row::is_separator(*c) && !self.has(*c));
        strange.take(SLIPS + 1).map(|found| found.0).collect()
    }

    /// The part of a line that is a row, or `None` for a comment.
    fn without_comment<'a>(&self, line: &'a str, is_after_a_row: bool) -> Option<&'a str> {
        let before = |at: usize| Some(line[..at].trim_end()).filter(|head| !head.is_empty());
        let strangers = self.strangers(line);
        let Some(&first) = strangers.first() else { return Some(line) };
        let bare = line.trim();
        if bare.starts_with(';') && !self.has(';') {
            return None;
        } else if !self.has('#') {
            return line.find('#').map_or(Some(line), before);
        }
        // To take a wall with a slip in it for a comment would lose the row without a word.
        let is_mostly_cells = bare.chars().filter(|c| !c.is_whitespace()).nth(3 * strangers.len()).is_some();
        let is_shaped_like_a_row = !bare.contains(' ') || (is_after_a_row && bare.ends_with('#'));
        if strangers.len() <= SLIPS && is_mostly_cells && is_shaped_like_a_row {
            return Some(line);
        }
        match line[..first].rfind('#') {
            Some(mark) if line[..mark].ends_with([' ', '\t']) && line[mark..].starts_with("# ") => {
                before(mark)
            }
            _ if bare.starts_with('#') => None,
            _ => Some(line),
        }
    }

    /// The rows of a text level. Where a space is a cell, an empty line between two rows is a row too.
    pub fn rows_of(&self, file: &Arc<File>) -> Outcome<Vec<Row>> {
        let (mut rows, mut end, mut blank_lines) = (Vec::<Row>::new(), 0, 0);
        let mut keeps_blank_lines = false;
        for line in file.text.split_inclusive('\n') {
            let start = end;
            end += line.len();
            let Some(text) = self.without_comment(line.trim_end_matches('\n'), !rows.is_empty()) else {
                continue;
            };
            if self.cells(text).next().is_none() {
                blank_lines += usize::from(keeps_blank_lines && text.is_empty());
                continue;
            }
            // One more than the cells, for a first line that gives the size.
            if rows.len() + blank_lines > limits::BOARD_SIZE as usize {
                return Err(Level::past_board_size(file, start));
            }
            rows.extend(std::iter::repeat_n(
                Row { text: "".into(), start },
                std::mem::take(&mut blank_lines),
            ));
            rows.push(Row { text: text.into(), start });
            keeps_blank_lines = self.has(' ') && self.strangers(text).is_empty();
        }
        Ok(rows)
    }
}
