//! Shakes the ground: hardest at its target, one less for each slot away. Each quake is stronger.
const COLOR = "orange";
const STRENGTH = 2;

let quakes = 0;

fn test_it_fades_with_distance_and_grows_with_use() {
    given([9, 9, 9, 9, 9]);
    play("quake 1");
    expect(energies(), [8, 7, 8, 9, 9]);
    play("quake 1");
    expect(energies(), [6, 4, 6, 8, 9]);
}
