//! A pig whose shield blocks one hit, however hard.
const ENERGY = 2;
const SHIELDS = 1;
const GLYPH = "S";
const SPRITE = [
    ".cccccc.",
    "c#....#c",
    "c######c",
    "ckw##wkc",
    "c#++++#c",
    "c#-++-#c",
    ".cccccc.",
];

let energy = ENERGY;
let shields = SHIELDS;

fn on_damage(amount) {
    if this.shields > 0 {
        this.shields -= 1;
        return 0;
    }
    amount
}

fn look() {
    if this.shields == 0 {
        #{ like: "regular", glyph: "s" }
    }
}

fn test_the_shield_resists_removal_once() {
    given(["shielded", 1]);
    play("purple");
    expect(energies(), [2, 1]);
    play("purple");
    expect(energies(), [0, 1]);
}
