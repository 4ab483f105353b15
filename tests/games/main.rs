//! The stock games, their extension points and the grid verbs, through the real binary.

#[path = "../support/mod.rs"]
mod support;

mod art;
mod packs;
mod page;
mod playing;
mod random_play;
mod verbs;
