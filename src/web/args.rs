//! Reads the arguments of a call.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value as Json;

use crate::base::{File, Outcome, Problem};
use crate::study::replay::{Replay, format};

#[derive(Clone, Copy)]
pub struct Args<'a>(pub &'a Json);

fn missing(key: &str) -> Problem {
    Problem::input(format!("the page's request has no proper `{key}`"))
}

impl<'a> Args<'a> {
    pub fn maybe(self, key: &str) -> Option<&'a str> {
        self.0[key].as_str()
    }

    pub fn text(self, key: &str) -> Outcome<&'a str> {
        self.maybe(key).ok_or_else(|| missing(key))
    }

    pub fn number(self, key: &str) -> Outcome<f64> {
        self.0[key].as_f64().ok_or_else(|| missing(key))
    }

    pub fn whole(self, key: &str) -> Outcome<u64> {
        self.0[key].as_u64().ok_or_else(|| missing(key))
    }

    pub fn index(self, key: &str) -> Outcome<usize> {
        self.whole(key)?.try_into().map_err(|_| missing(key))
    }

    pub fn flag(self, key: &str) -> bool {
        self.0[key] == true
    }

    pub fn list(self, key: &str) -> &'a [Json] {
        self.0[key].as_array().map_or(&[], Vec::as_slice)
    }

    pub fn bytes(self) -> Outcome<Vec<u8>> {
        match self.maybe("text") {
            Some(text) => Ok(text.into()),
            None => BASE64_STANDARD.decode(self.text("base64")?).map_err(|_| missing("base64")),
        }
    }

    pub fn game(self) -> Option<String> {
        self.maybe("game").map(str::to_string)
    }

    pub fn replay(self) -> Outcome<Replay> {
        format::parse(&File::new("the replay", self.text("replay")?))
    }
}
