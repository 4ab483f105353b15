//! Popwing is a terminal game host for teaching programming. Every rule of every game is a Rhai
//! script. The public interface is the `popwing` command; `docs/architecture.md` maps the code.

#![deny(unsafe_code)]

mod base;
mod cli;
mod content;
mod disk;
mod grade;
mod native;
mod picture;
mod play;
mod report;
mod script;
mod sim;
mod study;
mod terminal;
mod world;

pub use cli::main;
