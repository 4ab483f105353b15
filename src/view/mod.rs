//! Turns a scene into plain text, terminal cells or SVG. It never touches a real terminal.

mod board;
mod canvas;
mod grid;
mod hud;
mod lens;
pub mod plain;
mod screen;
mod show;
mod space;
mod sprites;
mod svg;
pub mod theme;
mod title;

pub use canvas::{Canvas, Cell, Ink, Rect};
pub use hud::{Hud, MenuItem, Panel, Tone, keys};
pub use screen::{Targets, draw};
pub use show::{Moment, Show};
pub use svg::svg;
pub use title::{Shelf, draw_title};
