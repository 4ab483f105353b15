//! What a step says and shows. None of it is state: a run is the same without it.

use super::sound::Sound;
use crate::base::color::Color;
use crate::base::text::{grouped, printable};
use crate::base::{Outcome, Problem, limits};
use crate::world::{KindId, World};

#[derive(Debug, Clone)]
pub enum Effect {
    /// The board part-way through the step.
    Picture(Box<World>),
    Flight {
        kind: KindId,
        path: Vec<(f64, f64)>,
    },
    Burst {
        x: f64,
        y: f64,
        color: Color,
    },
    Text {
        x: f64,
        y: f64,
        text: String,
        color: Color,
    },
    Sound(Sound),
}

#[derive(Debug, Clone, Default)]
pub struct Output {
    pub printed: Vec<String>,
    pub effects: Vec<Effect>,
    pictured: usize,
}

impl Output {
    /// Keeps the room, for the next step.
    pub fn clear(&mut self) {
        self.printed.clear();
        self.effects.clear();
        self.pictured = 0;
    }

    pub fn print(&mut self, text: &str) -> Outcome {
        for line in text.split('\n') {
            if self.printed.len() >= limits::PRINTED_LINES {
                let most = grouped(limits::PRINTED_LINES as u64);
                return Err(Problem::limit(format!(
                    "the script went past the print limit of {most} lines in one step"
                ))
                .fix("look for a loop that never ends"));
            }
            self.printed.push(printable(line));
        }
        Ok(())
    }

    pub fn show(&mut self, effect: Effect) {
        if self.effects.len() < limits::EFFECTS {
            self.effects.push(effect);
        }
    }

    pub fn picture(&mut self, world: &World) {
        self.pictured += world.population();
        if self.pictured <= limits::PICTURED_ENTITIES && self.effects.len() < limits::EFFECTS {
            self.effects.push(Effect::Picture(Box::new(world.clone())));
        }
    }
}
