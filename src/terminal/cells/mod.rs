//! Draws a picture as character cells. It never touches a real terminal.

mod board;
mod canvas;
mod dots;
mod forms;
mod grid;
mod insets;
mod lens;
mod screen;
mod space;
mod sprites;
mod stepper;
mod svg;
#[cfg(test)]
mod tests;
mod theme;
mod title;

pub use canvas::{Canvas, Character, Ink, Rect};
pub use screen::{Hotspots, draw};
pub use stepper::draw_stepper;
pub use svg::{SvgSize, svg};
pub use title::{Shelf, draw_title};
