//! What an editor needs to know about one file, as plain data. The studio and the language server both ask here.
//!
//! Every position is a count of UTF-16 units from the start of the text, whose lines end in `\n`.

mod asking;
mod levels;
mod marks;
mod offers;
mod opening;
mod painting;
mod symbols;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub use marks::Mark;
pub use painting::MapText;
use serde::Serialize;

use crate::base::{File, Problem};
use crate::script::Analysis;
use crate::sim::Sim;

/// New text for a range.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Change {
    pub from: usize,
    pub to: usize,
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Script,
    Level,
    Art,
    Other,
}

/// One file with its game loaded around it. It answers any number of questions about that text.
pub struct Document {
    /// As the editor has it. `file` has been tidied, so a line of it may be shorter.
    text: String,
    file: Arc<File>,
    purpose: Purpose,
    problems: Vec<Problem>,
    /// For a script that does not load, the game with only the script's outline in it.
    sim: Option<Sim>,
    /// For such a script, the analysis that has its real text.
    own_analysis: Option<Analysis>,
    games: Vec<String>,
}

fn units(text: &str) -> usize {
    text.chars().map(char::len_utf16).sum()
}

/// The byte at which some UTF-16 units of a text end, or else its end.
pub fn byte_at(text: &str, wanted: usize) -> usize {
    let mut passed = 0;
    let is_reached = |(_, c): &(usize, char)| {
        passed += c.len_utf16();
        passed > wanted
    };
    text.char_indices().find(is_reached).map_or(text.len(), |found| found.0)
}

/// The line and the UTF-16 column of a byte, counted from 0.
pub fn line_and_column(text: &str, byte: usize) -> (usize, usize) {
    let before = &text[..byte];
    (before.matches('\n').count(), units(before.rsplit('\n').next().unwrap_or("")))
}

/// The byte at a line and a UTF-16 column. Past the end of either, it is that end.
pub fn byte_at_line(text: &str, (line, column): (usize, usize)) -> usize {
    let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
    start + byte_at(text[start..].split('\n').next().unwrap_or(""), column)
}

/// The position of a byte.
pub fn position(text: &str, byte: usize) -> usize {
    units(&text[..byte])
}

/// The position in the editor's text of a byte of the tidied file.
fn position_in(text: &str, file: &File, byte: usize) -> usize {
    position(
        text,
        if text == file.text { byte } else { byte_at_line(text, line_and_column(&file.text, byte)) },
    )
}

/// A change to some bytes of the tidied file, unless tidying has moved them.
fn change_in(text: &str, file: &File, span: std::ops::Range<usize>, new: String) -> Option<Change> {
    let lines = line_and_column(&file.text, span.start).0..=line_and_column(&file.text, span.end).0;
    let mut pairs = text.split('\n').zip(file.text.split('\n')).enumerate();
    let is_intact = pairs.all(|(line, (own, tidy))| !lines.contains(&line) || units(own) == units(tidy));
    is_intact.then(|| Change {
        from: position_in(text, file, span.start),
        to: position_in(text, file, span.end),
        text: new,
    })
}

impl Document {
    fn position(&self, byte: usize) -> usize {
        position_in(&self.text, &self.file, byte)
    }

    fn byte(&self, position: usize) -> usize {
        byte_at_line(&self.file.text, line_and_column(&self.text, byte_at(&self.text, position)))
    }

    fn analysis(&self) -> Option<&Analysis> {
        self.own_analysis.as_ref().or(self.sim.as_ref().map(Sim::analysis))
    }

    fn tree(&self) -> Option<&crate::script::tree::Tree> {
        self.analysis().filter(|_| self.purpose == Purpose::Script)?.tree(&self.file)
    }
}
