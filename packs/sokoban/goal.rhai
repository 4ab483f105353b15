//! Where a crate belongs.
const GLYPH = ".";
const COLOR = "yellow";
const SPRITE = ["....", ".##.", ".##.", "...."];

fn look() {
    #{ layer: -1 }
}
