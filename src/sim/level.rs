//! A level once it has been read, whatever form it was written in.

use std::sync::Arc;

use crate::base::text::grouped;
use crate::base::{File, Place, Problem, limits};
use crate::script::{Override, Word};
use crate::world::Value;

#[derive(Debug, Clone, PartialEq)]
pub struct Level {
    pub file: Arc<File>,
    pub game: Option<Word>,
    pub title: Option<String>,
    /// A sentence for the player.
    pub about: Option<String>,
    /// `None` leaves the choice to the game.
    pub spawn: Option<Vec<Word>>,
    /// The packs whose kinds take part.
    pub packs: Vec<Word>,
    /// The number of commands that a good solution takes.
    pub par: Option<u32>,
    pub overrides: Vec<Override>,
    pub contents: Contents,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Contents {
    /// No level at all, which is what a test starts from.
    Blank,
    /// The lines of a text file. One word on each line makes a single row. A game with a `LEGEND`
    /// reads the file again, because there `#` and spaces may be cells.
    Lines(Vec<Row>),
    Rows(Vec<Row>),
    Entities(Vec<Placement>),
}

/// A line of cells, without its comment.
#[derive(Debug, Clone, PartialEq)]
pub struct Row {
    pub text: Box<str>,
    /// Where the text starts in the file.
    pub start: usize,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Placement {
    pub kind: Word,
    pub values: Vec<(Word, Value)>,
}

impl Level {
    pub fn new(file: Arc<File>, contents: Contents) -> Self {
        Self {
            file,
            game: None,
            title: None,
            about: None,
            spawn: None,
            packs: Vec::new(),
            par: None,
            overrides: Vec::new(),
            contents,
        }
    }

    /// An empty board with no spawn rules.
    pub fn blank() -> Self {
        Self { spawn: Some(Vec::new()), ..Self::new(File::new("", ""), Contents::Blank) }
    }

    pub fn empty(file: &Arc<File>) -> Problem {
        Problem::input("this level is empty")
            .at(Place::new(file, 0..0))
            .fix("write the name of a kind on each line; `popwing list` shows them")
    }

    pub fn past_board_size(file: &Arc<File>, at: usize) -> Problem {
        let most = grouped(limits::BOARD_SIZE as u64);
        Problem::input(format!("the level is past the board size limit of {most} cells"))
            .at(Place::new(file, at..at))
    }

    /// Where a word last stands on its own in the file, or else the file's start.
    pub(super) fn place_of_word(&self, word: &str) -> Place {
        let text = &self.file.text;
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let stands_alone = |&at: &usize| {
            !word.is_empty()
                && !text[..at].ends_with(in_word)
                && !text[at + word.len()..].starts_with(in_word)
        };
        let found = text.rmatch_indices(word).map(|found| found.0).find(stands_alone);
        Place::new(&self.file, found.map_or(0..0, |at| at..at + word.len()))
    }

    pub(super) fn place(&self, row: &Row, offset: usize, word: &str) -> Place {
        Place::new(&self.file, row.start + offset..row.start + offset + word.len())
    }
}

impl Row {
    pub(super) fn is_separator(c: char) -> bool {
        c.is_whitespace() || matches!(c, ',' | ';' | '"')
    }

    /// Each word and its offset.
    pub fn words(&self) -> impl Iterator<Item = (usize, &str)> {
        let offset = |word: &str| word.as_ptr().addr() - self.text.as_ptr().addr();
        self.text
            .split(Self::is_separator)
            .filter(|word| !word.is_empty())
            .map(move |word| (offset(word), word))
    }
}
