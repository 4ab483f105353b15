//! A pig in a hard hat.
const ROLE = "pig";
const ENERGY = 2;
const GLYPH = "H";
const SPRITE = [
    "..ssss..",
    ".swssss.",
    "ssssssss",
    "#kw##wk#",
    "##++++##",
    "##-++-##",
    ".######.",
];

let energy = ENERGY;

fn test_its_first_energy() {
    given(["helmet"]);
    expect(energies(), [2]);
}
