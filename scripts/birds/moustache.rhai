//! An old and stubborn pig.
const ROLE = "pig";
const ALIASES = ["mustache"];
const ENERGY = 3;
const GLYPH = "M";
const SPRITE = [
    ".#....#.",
    ".######.",
    "#oo##oo#",
    "#kw##wk#",
    "##-++-##",
    "oooooooo",
    "oo####oo",
    ".######.",
];

let energy = ENERGY;

fn test_its_first_energy() {
    given(["moustache"]);
    expect(energies(), [3]);
}
