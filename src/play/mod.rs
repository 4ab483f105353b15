//! A live game, driven by [`Player::input`] and [`Player::update`]. It has no screen, clock or files.
//!
//! A [`Session`] is the run, with its past, log and recording. A [`Player`] adds what a person needs:
//! a cursor, held keys, animation, the console and the rest. Times are in seconds, from any start.

mod achievements;
mod actions;
mod buttons;
mod console;
mod display;
mod held;
pub mod help;
mod hints;
mod input;
mod inspect;
mod keys;
mod log;
mod moves;
mod player;
mod pointer;
mod recording;
mod reload;
mod session;
mod stepper;
#[cfg(test)]
mod tests;

pub use self::{
    achievements::{Achievements, Best},
    actions::Action,
    buttons::Control,
    hints::Thinking,
    input::{Input, Key, Phase, Pointer},
    log::Log,
    player::{Player, Wish},
    recording::{Recording, Tape},
    session::Session,
    stepper::Stepper,
};
