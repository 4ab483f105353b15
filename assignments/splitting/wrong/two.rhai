//! Faulty on purpose: the halves lose their velocity.
const COLOR = "blue";
const GLYPH = "+";
const EDGE = "wrap";
const SMALLEST = 5;

fn on_hit(bullet) {
    this.remove();
    let half = this.radius / 2;
    if half < SMALLEST {
        return;
    }
    for shift in [-this.radius, this.radius] {
        add(this.kind, #{ x: this.x + shift, y: this.y + shift, radius: half });
    }
}
