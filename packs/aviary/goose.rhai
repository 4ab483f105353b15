//! Chases its target to the right. It, and any pig it runs into, lose 1 for each slot of the run.
import "lib/row" as row;

const COLOR = "cyan";

fn launch(target) {
    let run = row::gap_after(target);
    target.x += run;
    row::next(target).hit(run);
    target.hit(run);
}

fn test_both_pigs_feel_the_crash() {
    given([5, 0, 0, 3]);
    play("goose 0");
    expect(energies(), [0, 0, 3, 1]);
}

fn test_the_edge_stops_the_run() {
    given([1, 5, 0]);
    play("goose 1");
    expect(energies(), [1, 0, 4]);
}
