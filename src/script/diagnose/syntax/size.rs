//! Stops the parser on a script that is too long for it.
//!
//! Rhai counts lines in 16 bits, and looks each name up among all those before it, as it does
//! each key of a map.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use rhai::{Engine, LexError, Token};

use crate::base::text::grouped;
use crate::base::{Problem, limits};

thread_local! {
    /// The limit that the latest file passed. The parser's own error does not always carry it.
    static PASSED: Cell<Option<(usize, &'static str)>> = const { Cell::new(None) };
}

/// Counts the keys that make a map slow to parse.
#[derive(Default)]
struct Keys {
    /// For each open brace that starts a map, its keys so far.
    open: Vec<Option<usize>>,
    counted: usize,
}

impl Keys {
    fn see(&mut self, token: &Token) {
        match (token, self.open.last_mut()) {
            (Token::Colon, Some(Some(keys))) => {
                *keys += 1;
                self.counted += usize::from(*keys > limits::FREE_KEYS);
            }
            (Token::MapStart, _) => self.open.push(Some(0)),
            (Token::LeftBrace, _) => self.open.push(None),
            (Token::RightBrace, _) => drop(self.open.pop()),
            _ => {}
        }
    }
}

pub fn limit(engine: &mut Engine) {
    // An engine parses many files, and each has a tokenizer of its own.
    let (file, names, tokens) = (RefCell::new(Weak::new()), Cell::new(0), Cell::new(0));
    let keys = RefCell::new(Keys::default());
    #[allow(deprecated, reason = "Rhai marks its low-level hooks so; the version is locked")]
    engine.on_parse_token(move |token, position, state| {
        if file.borrow().as_ptr() != Rc::as_ptr(&state.tokenizer_control) {
            file.replace(Rc::downgrade(&state.tokenizer_control));
            names.set(0);
            tokens.set(0);
            keys.take();
            PASSED.set(None);
        }
        tokens.set(tokens.get() + 1);
        names.set(names.get() + usize::from(matches!(token, Token::Identifier(_))));
        keys.borrow_mut().see(&token);
        PASSED.set(Some(match token {
            // The parser takes the parts of text with `${ }` in it on trust.
            Token::EOF | Token::StringConstant(_) | Token::InterpolatedString(_) | Token::LexError(_) => {
                return token;
            }
            _ if position.line() > Some(limits::SCRIPT_LINES) => (limits::SCRIPT_LINES, "lines"),
            _ if names.get() > limits::SCRIPT_NAMES => (limits::SCRIPT_NAMES, "names"),
            _ if keys.borrow().counted > limits::SCRIPT_KEYS => {
                (limits::SCRIPT_KEYS, "further keys in large maps")
            }
            // Only code that a test puts together for `eval` can be longer than a file.
            _ if tokens.get() > limits::SCRIPT_BYTES => (limits::SCRIPT_BYTES, "bytes"),
            _ => return token,
        }));
        Token::LexError(Box::new(LexError::Runtime("the script is too long".into())))
    });
}

/// The problem, if it was a limit that stopped the parser just now.
pub fn passed_limit() -> Option<Problem> {
    let (most, unit) = PASSED.take()?;
    let problem = Problem::limit(format!("this script is past the limit of {} {unit}", grouped(most as u64)));
    Some(problem.fix("split it into several files, or move its data into a level"))
}
