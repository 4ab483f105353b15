//! The one who pushes.
const GLYPH = "@";
const COLOR = "cyan";
const SPRITE = [".ww.", "####", ".##.", ".--."];

fn look() {
    if this.is_on_goal() {
        #{ glyph: "+", art: "main" }
    }
}
