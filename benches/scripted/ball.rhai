//! Moves and bounces itself field by field, where a real kind would set `EDGE`.

fn on_tick() {
    this.x += this.dx;
    this.y += this.dy;
    if (this.dx < 0.0 && this.x <= this.radius) || (this.dx > 0.0 && this.x + this.radius >= 12000.0) {
        this.dx = -this.dx;
    }
    if (this.dy < 0.0 && this.y <= this.radius) || (this.dy > 0.0 && this.y + this.radius >= 12000.0) {
        this.dy = -this.dy;
    }
}
