//! Reads a level written as plain lines of kinds.

use std::sync::Arc;

use crate::base::{File, Outcome, limits};
use crate::sim::{Contents, Level, Row};

pub fn parse(file: &Arc<File>) -> Outcome<Level> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for line in file.text.split_inclusive('\n') {
        let row = Row { text: line.split('#').next().unwrap_or("").trim_end().into(), start };
        if row.words().next().is_some() {
            // One more than the cells, for a first line that gives the size.
            if rows.len() > limits::BOARD_SIZE as usize {
                return Err(Level::past_board_size(file, start));
            }
            rows.push(row);
        }
        start += line.len();
    }
    // With a `LEGEND`, even a line that starts with `#` may be a row.
    if file.text.trim().is_empty() {
        return Err(Level::empty(file));
    }
    Ok(Level::new(file.clone(), Contents::Lines(rows)))
}
