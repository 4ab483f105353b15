//! Turns a parse error into a sentence that a student can act on.

use std::sync::Arc;

use rhai::ParseError;

use crate::base::{File, Place, Problem};

pub fn explain(file: &Arc<File>, error: &ParseError) -> Problem {
    let position = error.position();
    let place = Place::at(file, position.line().unwrap_or(1), position.position().unwrap_or(1));
    Problem::script(error.err_type().to_string()).at(place)
}
