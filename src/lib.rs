//! Popwing is a game host for teaching programming. Every rule of every game is a Rhai
//! script. The public interface is the `popwing` command; `docs/architecture.md` maps the code.

#![deny(unsafe_code)]
// The browser's build has the core and `web`. It leaves out the users of much of the core.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

mod base;
mod content;
mod picture;
mod play;
mod script;
mod sim;
mod study;
// Only the browser's build and the tests call it. Every build checks it.
#[allow(dead_code)]
mod web;
mod world;

#[cfg(not(target_family = "wasm"))]
mod cli;
#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(fuzzing)]
pub mod fuzzing;
#[cfg(not(target_family = "wasm"))]
mod grade;
#[cfg(not(target_family = "wasm"))]
mod lsp;
#[cfg(not(target_family = "wasm"))]
mod native;
#[cfg(not(target_family = "wasm"))]
mod report;
#[cfg(not(target_family = "wasm"))]
mod terminal;

#[cfg(not(target_family = "wasm"))]
pub use cli::main;
