//! The player.
const GLYPH = "@";
const COLOR = "cyan";
