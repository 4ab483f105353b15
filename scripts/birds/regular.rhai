//! An ordinary pig.
const ROLE = "pig";
const ENERGY = 1;
const GLYPH = "o";
const SPRITE = [
    ".#....#.",
    ".######.",
    "#kw##wk#",
    "##++++##",
    "##-++-##",
    ".######.",
];

let energy = ENERGY;

fn test_its_first_energy() {
    given(["regular"]);
    expect(energies(), [1]);
}
