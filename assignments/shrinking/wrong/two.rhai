//! Faulty on purpose: a hit stops it.
const COLOR = "pink";
const GLYPH = "-";
const EDGE = "bounce";
const SHRINK_AMOUNT = 5;
const SMALLEST = 15;

fn on_hit(bullet) {
    this.radius -= SHRINK_AMOUNT;
    this.dx = 0;
    this.dy = 0;
    if this.radius <= SMALLEST {
        this.remove();
    }
}
