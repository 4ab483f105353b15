//! Popwing is a terminal game host for teaching programming. Every rule of every game is a Rhai
//! script. The public interface is the `popwing` command; `docs/architecture.md` maps the code.

#![deny(unsafe_code)]

mod base;
mod cli;
mod content;
mod native;
mod script;
mod sim;
mod terminal;
mod tools;
mod view;
mod world;

pub use cli::main;
