//! Faulty on purpose: it stays at exactly the smallest size.
const COLOR = "pink";
const GLYPH = "-";
const EDGE = "bounce";
const SHRINK_AMOUNT = 5;
const SMALLEST = 15;

fn on_hit(bullet) {
    this.radius -= SHRINK_AMOUNT;
    if this.radius < SMALLEST {
        this.remove();
    }
}
