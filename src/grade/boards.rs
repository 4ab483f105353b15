//! Compares a submission with the reference on the game's random boards.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::assignment::Options;
use super::shrink::{self, Verdict};
use crate::base::{Cause, Outcome, Problem};
use crate::sim::Sim;
use crate::sim::trial::Call;
use crate::study::test::Failure;
use crate::world::{Random, Value};

/// Boards that are drawn for each one wanted, because the reference may be refused on some.
const DRAWS_EACH: usize = 20;

/// Calls on which the reference works, and what was observed after each.
#[derive(Debug, Serialize, Deserialize)]
pub struct Board {
    calls: Sent,
    seen: Vec<Sent>,
    /// The operations that a script may use on it.
    work: u64,
    /// Whether a random number was drawn on the way.
    pub drew: bool,
}

/// A value on its way to a worker.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "serde_json::Value", into = "serde_json::Value")]
struct Sent(Value);

impl From<Sent> for serde_json::Value {
    fn from(sent: Sent) -> Self {
        sent.0.to_json()
    }
}

impl From<serde_json::Value> for Sent {
    fn from(json: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        Self(match json {
            Json::Null => Value::Nothing,
            Json::Bool(truth) => Value::Bool(truth),
            Json::Number(n) => n.as_i64().map_or_else(|| Value::Float(n.as_f64().unwrap_or(0.0)), Value::Int),
            Json::String(text) => text.as_str().into(),
            Json::Array(items) => Value::Array(items.into_iter().map(|item| Self::from(item).0).collect()),
            Json::Object(map) => {
                Value::Map(Arc::new(map.into_iter().map(|(key, item)| (key, Self::from(item).0)).collect()))
            }
        })
    }
}

/// Whether a test could state it. An entity or an endless number cannot be written down.
fn is_plain(value: &Value) -> bool {
    match value {
        Value::Entity(_) => false,
        Value::Float(number) => number.is_finite(),
        Value::Array(items) => items.iter().all(is_plain),
        Value::Map(map) => map.values().all(is_plain),
        _ => true,
    }
}

/// Where a submission first parts from the reference.
pub struct Difference {
    /// Cut off at that point.
    calls: Vec<Call>,
    wanted: Value,
    pub actual: Outcome<Value>,
}

/// The same boards on every run. There are fewer than were asked for if the game has too few.
pub fn draw(reference: &mut Sim, kind: &str, options: &Options) -> Outcome<Vec<Board>> {
    let mut seeds = Random::new(options.seed);
    let mut boards = Vec::new();
    for _ in 0..options.boards * DRAWS_EACH {
        let calls = reference.random_board(kind, seeds.whole(0, i64::MAX) as u64)?;
        match Board::record(reference, &calls, options.work) {
            Ok(board) => boards.extend(board),
            // Which boards there are must not depend on the machine.
            Err(problem) if problem.cause == Cause::Clock => return Err(problem),
            // A reference that runs away would cost a whole budget for each board.
            Err(problem) if problem.cause == Cause::Limit => {
                return Err(problem.note(format!("on this random board: {}", Call::write_all(&calls))));
            }
            Err(_) => {}
        }
        if boards.len() == options.boards {
            break;
        }
    }
    Ok(boards)
}

impl Board {
    fn record(reference: &mut Sim, calls: &[Call], work: u64) -> Outcome<Option<Self>> {
        let mut seen = Vec::new();
        let trial = reference.trial(calls, work, |value| {
            seen.push(Sent(value));
            true
        });
        trial.outcome?;
        let calls = Sent(Call::write_all(calls));
        let is_usable = !seen.is_empty() && seen.iter().chain([&calls]).all(|sent| is_plain(&sent.0));
        Ok(is_usable.then_some(Self { calls, seen, work, drew: trial.drew }))
    }

    fn calls(&self) -> Vec<Call> {
        Call::read_all(&self.calls.0).unwrap_or_default()
    }

    /// Whether another script gets through it with no random number drawn.
    pub fn is_certain_for(&self, sim: &mut Sim) -> bool {
        let trial = sim.trial(&self.calls(), self.work, |_| true);
        trial.outcome.is_ok() && !trial.drew
    }

    pub fn compare(&self, sim: &mut Sim) -> Option<Difference> {
        let (calls, mut agreed, mut odd) = (self.calls(), 0, None);
        let trial = sim.trial(&calls, self.work, |value| {
            match self.seen.get(agreed).is_some_and(|wanted| wanted.0.is_close_to(&value)) {
                true => agreed += 1,
                false => odd = Some(value),
            }
            odd.is_none()
        });
        let actual = trial.outcome.map(|()| odd).transpose()?;
        let wanted = self.seen.get(agreed).or(self.seen.last())?.0.clone();
        Some(Difference { calls: trial.reached.cut(&calls), wanted, actual })
    }
}

impl Difference {
    fn is_runaway(&self) -> bool {
        self.actual.as_ref().is_err_and(|problem| matches!(problem.cause, Cause::Limit | Cause::Clock))
    }

    /// The difference on the smallest board that can be found from this one.
    pub fn shrunk(self, reference: &mut Sim, submission: &mut Sim, work: u64) -> Self {
        let mut best = self;
        shrink::shrink(best.calls.clone(), |calls| {
            let difference = match Board::record(reference, calls, work) {
                Ok(board) => board.and_then(|board| board.compare(submission)),
                Err(problem) if matches!(problem.cause, Cause::Limit | Cause::Clock) => {
                    return Verdict { failing: None, was_slow: true };
                }
                Err(_) => None,
            };
            let was_slow = difference.as_ref().is_some_and(Self::is_runaway);
            // Another sort of failure would be another mistake.
            let same = difference.filter(|found| found.actual.is_ok() == best.actual.is_ok());
            let failing = same.map(|found| {
                best = found;
                best.calls.clone()
            });
            Verdict { failing, was_slow }
        });
        best
    }

    /// A test to paste, and what goes wrong in it.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec!["Paste this test into your file:".to_string(), String::new()];
        lines.push("fn test_a_board_from_the_grader() {".to_string());
        lines.extend(self.calls.iter().map(|call| format!("    {call}")));
        lines.extend([format!("    expect(observe(), {});", self.wanted), "}".to_string(), String::new()]);
        lines.extend(match &self.actual {
            Ok(actual) => {
                let mismatch = Some((self.wanted.clone(), actual.clone()));
                Failure { mismatch, ..Failure::from(Problem::script("")) }.lines()
            }
            Err(problem) => Failure::from(problem.clone()).lines(),
        });
        lines
    }
}
