//! The whole state of a run: board, entities, timers and random numbers.
//!
//! Every change is noted in a journal, so a step is undone at the cost of what it changed.

mod beam;
mod board;
mod cells;
mod collide;
mod gravity;
mod journal;
mod kind;
mod motion;
mod nearby;
mod nested;
mod patterns;
mod random;
mod ray;
mod solid;
mod store;
mod table;
mod text;
mod timers;
mod value;
mod way;

#[cfg(test)]
mod geometry_tests;
#[cfg(test)]
mod grid_tests;

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub use board::{Board, Cell, Layout, Reach};
pub use kind::{Edge, Kind, KindId, KindSet};
pub use nested::{Edit, ITEM_BYTES, List, Map, SharedMap, Spot, Trail};
pub use random::Random;
pub use store::{Body, Entity, EntityId, Slot};
pub use table::Table;
pub use text::{Key, Short};
pub use timers::{Owner, Timer};
pub use value::{Scalar, Value};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    Playing,
    Won,
    Lost,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// The state that is small enough to save whole before every step.
#[derive(Debug, Clone)]
pub struct Header {
    pub board: Board,
    pub tick: u64,
    pub score: i64,
    pub status: Status,
    /// What the game says of how it ended. It is only shown, so it is in no hash.
    pub ending: Option<Arc<str>>,
    pub random: Random,
    next_id: EntityId,
    next_timer: u64,
}

#[derive(Debug)]
pub struct World {
    pub header: Header,
    kinds: Arc<[Kind]>,
    /// Oldest first, so also in order of id. `bodies` runs in step with it.
    entities: Vec<Entity>,
    bodies: Vec<Body>,
    /// The run-wide fields of each kind that has no entities.
    states: Vec<Box<[Value]>>,
    timers: BTreeMap<timers::Due, Timer>,
    tally: store::Tally,
    journal: journal::Journal,
    /// Built when first asked for, then kept up to date.
    cells: OnceCell<cells::CellIndex>,
    nearby: RefCell<nearby::Nearby>,
    /// The entities that have bounced since everything last moved.
    stopped: BTreeSet<Slot>,
}

impl World {
    pub fn new(kinds: Arc<[Kind]>, board: Board, seed: u64) -> Self {
        let header = Header {
            board,
            tick: 0,
            score: 0,
            status: Status::Playing,
            ending: None,
            random: Random::new(seed),
            next_id: 1,
            next_timer: 0,
        };
        Self {
            journal: journal::Journal::new(&header, 0),
            header,
            entities: Vec::new(),
            bodies: Vec::new(),
            states: kinds.iter().map(Kind::first_state).collect(),
            timers: BTreeMap::new(),
            tally: store::Tally::new(kinds.len()),
            kinds,
            cells: OnceCell::new(),
            nearby: RefCell::default(),
            stopped: BTreeSet::new(),
        }
    }

    #[inline(always)]
    pub fn board(&self) -> Board {
        self.header.board
    }

    pub fn kinds(&self) -> &Arc<[Kind]> {
        &self.kinds
    }
}

/// A copy has nothing to undo.
impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            header: self.header.clone(),
            kinds: self.kinds.clone(),
            entities: self.entities.clone(),
            bodies: self.bodies.clone(),
            states: self.states.clone(),
            timers: self.timers.clone(),
            tally: self.tally.clone(),
            journal: journal::Journal::new(&self.header, self.entities.len()),
            cells: OnceCell::new(),
            nearby: RefCell::default(),
            stopped: BTreeSet::new(),
        }
    }
}
