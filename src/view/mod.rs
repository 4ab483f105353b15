//! Turns a scene into plain text, terminal cells or SVG. It never touches a real terminal.

pub mod plain;
