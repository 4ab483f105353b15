//! Faulty on purpose: each hit starts the count again.
const EDGE = "wrap";
const LINGER = 20;

let gone_at = -1;

fn on_hit(bullet) {
    this.dx = 0;
    this.dy = 0;
    this.gone_at = now() + LINGER;
}

fn on_tick() {
    if now() == this.gone_at {
        this.remove();
    }
}

fn look() {
    if this.gone_at >= 0 { #{ color: "gray" } }
}
