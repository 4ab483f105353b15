//! Flies straight until it hits an asteroid or leaves the board.
const COLOR = "yellow";
const GLYPH = "•";
const EDGE = "remove";
const RADIUS = 5;

fn on_add() {
    this.radius = RADIUS;
}

fn test_it_goes_once_wholly_off_the_board() {
    let bullet = add("bullet", #{ x: 6, y: 100, dx: -10 });
    play("wait");
    expect(bullet.exists(), true);
    play("wait");
    expect(bullet.exists(), false);
}
