//! The toughest pig of all.
const ROLE = "pig";
const ENERGY = 5;
const GLYPH = "K";
const SPRITE = [
    ".y.yy.y.",
    ".yyrryy.",
    ".######.",
    "#kw##wk#",
    "##++++##",
    "##-++-##",
    "########",
    ".######.",
];

let energy = ENERGY;

fn test_its_first_energy() {
    given(["king"]);
    expect(energies(), [5]);
}
