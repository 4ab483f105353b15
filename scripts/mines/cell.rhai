//! One square of the field.
const COLOR = "#8fa3c8";
const NUMBER_COLORS = ["#4a5368", "blue", "green", "red", "purple", "orange", "cyan", "pink", "white"];
/// Two shades each, for a chequered field.
const CLOSED = ["#46587c", "#3e4f70"];
const OPENED = ["#1c2230", "#212838"];

let mine = false;
let open = false;
let flag = false;
/// The mines in the eight cells around it.
let count = 0;

fn look() {
    let shade = (this.x + this.y) % 2;
    let ended = outcome() != "playing";
    if this.open && this.mine {
        #{ glyph: "*", color: "white", background: "red", art: ["blast", "mine"] }
    } else if this.open {
        let glyph = if this.count == 0 { "." } else { this.count };
        let art = if this.count == 0 { "open" } else { ["open", `${this.count}`] };
        #{ glyph: glyph, color: NUMBER_COLORS[this.count], background: OPENED[shade], art: art }
    } else if ended && this.flag && !this.mine {
        #{ glyph: "X", color: "pink", background: CLOSED[shade], art: ["main", "flag", "wrong"] }
    } else if this.flag || (this.mine && outcome() == "won") {
        #{ glyph: "F", color: "black", background: "yellow", art: ["main", "flag"] }
    } else if ended && this.mine {
        #{ glyph: "*", color: "orange", background: "black", art: ["open", "mine"] }
    } else {
        #{ glyph: "■", background: CLOSED[shade], art: "main" }
    }
}

fn test_it_counts_the_mines_around_it() {
    given(["*..", "..*"]);
    expect(cells().map(|cell| cell.count), [0, 2, 1, 1, 2, 0]);
}

fn test_a_flag_keeps_it_closed() {
    given(["....*"]);
    play("flag 2 0; open 0 0");
    expect_refused("open 2 0");
    expect(rows(), ["00F##"]);
    play("flag 2 0; open 2 0");
    expect(rows(), ["0001#"]);
}

fn test_once_open_it_takes_no_flag() {
    given(["*.."]);
    play("open 1 0");
    expect_refused("open 1 0");
    expect_refused("flag 1 0");
}
