//! Worth a point.
const GLYPH = "$";
const COLOR = "yellow";
