//! A game in which the host moves nothing, so that all the work is in scripts.
const BOARD = "space";

fn on_tick() {
    tick_entities();
}
