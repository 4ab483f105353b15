//! Hits its target. A pig that falls hits the next one to the right, one harder.
import "lib/row" as row;

const COLOR = "white";
const FIRST_BLOW = 1;

fn launch(target) {
    let pig = target;
    let blow = FIRST_BLOW;
    while pig != () {
        pig.energy -= blow;
        if pig.energy > 0 {
            return;
        }
        pig = row::next(pig);
        blow += 1;
    }
}

fn test_each_fall_hits_harder() {
    given([1, 2, 5, 1]);
    play("domino 0");
    expect(energies(), [0, 0, 2, 1]);
}

fn test_a_gap_ends_the_chain() {
    given([1, 0, 1]);
    play("domino 0");
    expect(energies(), [0, 0, 1]);
}
