//! A sweet. Each colour has its own shape.
const SHAPES = #{
    red: #{ glyph: "♥", sprite: ["+#.##", "#####", ".###."] },
    orange: #{ glyph: "●", sprite: [".+##.", "+####", ".###."] },
    yellow: #{ glyph: "▲", sprite: ["..+..", ".+##.", "#####"] },
    green: #{ glyph: "■", sprite: ["++###", "#...#", "#####"] },
    blue: #{ glyph: "◆", sprite: ["..+..", "+####", "..#.."] },
    purple: #{ glyph: "×", sprite: ["+...+", "+####", "#...#"] },
};

let color = ();
/// The name of its special, or `()`.
let special = ();

fn on_add() {
    this.color = this.color ?? pick(colors());
    if this.color !in SHAPES {
        refuse("no sweet is `" + this.color + "`: " + suggest(this.color, SHAPES.keys()));
    }
}

fn look() {
    let look = SHAPES[this.color];
    look.color = this.color;
    look.art = [this.color, this.special];
    if this.special != () {
        look.sprite = overlay(look.sprite, setting(this.special, "SPRITE"));
    }
    look
}

// Paints one sprite on another, which keeps its outline. A dot paints nothing.
fn overlay(lower, upper) {
    for (row, y) in upper.extract(0, lower.len()) {
        for (pixel, x) in row.to_chars().extract(0, lower[y].len()) {
            if pixel != '.' && lower[y][x] != '.' {
                lower[y][x] = pixel;
            }
        }
    }
    lower
}

fn test_it_falls_when_a_line_clears_under_it() {
    given(["byo.", "rrgr"]);
    play("swap 2 1 3 1");
    expect([rows(), score()], [["....", "byog"], 30]);
}

fn test_a_special_is_drawn_over_it() {
    expect(overlay(["##.", "###"], [".www"]), ["#w.", "###"]);
}
