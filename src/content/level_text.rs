//! Reads a level written as plain lines of kinds.

use std::sync::Arc;

use crate::base::text::grouped;
use crate::base::{File, Outcome, Place, Problem, limits};
use crate::sim::{Contents, Level, Row};

pub fn parse(file: &Arc<File>) -> Outcome<Level> {
    let (mut rows, mut start) = (Vec::new(), 0);
    for line in file.text.split_inclusive('\n') {
        let row = Row { text: line.split('#').next().unwrap_or("").trim_end().into(), start };
        if row.words().next().is_some() {
            // One more than the cells, for a first line that gives the size.
            if rows.len() > limits::BOARD_SIZE as usize {
                let most = grouped(limits::BOARD_SIZE as u64);
                return Err(Problem::input(format!(
                    "the level is past the board size limit of {most} cells"
                ))
                .at(Place::new(file, start..start)));
            }
            rows.push(row);
        }
        start += line.len();
    }
    if rows.is_empty() {
        return Err(Problem::input("this level is empty")
            .at(Place::new(file, 0..0))
            .fix("write the name of a kind on each line; `popwing list` shows them"));
    }
    Ok(Level::new(file.clone(), Contents::Lines(rows)))
}
