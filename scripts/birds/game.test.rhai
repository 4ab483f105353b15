//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, sets up a row of energies or kind names, or an array of such rows. 0 is a gap.
fn given(row) {
    let rows = if type_of(row[0]) == "array" { row } else { [row] };
    clear_board();
    resize_board(rows[0].len(), rows.len());
    for (slots, y) in rows {
        for (slot, x) in slots {
            if type_of(slot) == "string" {
                add(slot, #{ x: x, y: y });
            } else if slot > 0 {
                add("regular", #{ x: x, y: y, energy: slot });
            }
        }
    }
}

/// In a test, takes a turn in which the pig in a slot of the row is hit.
fn strike(x, amount) {
    pig_at(x).hit(amount);
    play("wait");
}

/// The energy in each slot, with 0 for a gap. On a grid it is an array of rows.
fn energies() {
    let rows = [];
    for y in 0..height() {
        let row = [];
        for x in 0..width() {
            row.push(pig_at(x, y)?.energy ?? 0);
        }
        rows.push(row);
    }
    if height() == 1 { rows[0] } else { rows }
}

/// What a grader compares: the energies.
fn observe() {
    energies()
}

// Always a single row, so that an answer which knows nothing of grids is right.
fn random_board(kind) {
    let row = [];
    for x in 0..random(1, 8) {
        row.push(pick([0, 0, 0, 1, 1, 2, 2, 3, 4, 5]));
    }
    if kind in kinds("bird") { launches(kind, row) } else { strikes(kind, row) }
}

private fn launches(bird, row) {
    let calls = [];
    for turn in 0..pick([1, 1, 2, 3, 5]) {
        let x = random(0, row.len() - 1);
        row[x] += random(1, 3);
        calls.push(["play", if is_aimed(bird) { `${bird} ${x}` } else { bird }]);
    }
    [["given", row]] + calls
}

private fn strikes(kind, row) {
    let slots = [random(0, row.len() - 1), random(0, row.len() - 1)];
    if kind in kinds("pig") {
        for x in slots {
            row[x] = kind;
        }
    }
    let calls = [["given", row]];
    for turn in 0..random(1, 8) {
        let x = pick(slots + [random(0, row.len() - 1)]);
        calls.push(["strike", x, pick([1, 1, 1, 2, 3, 5])]);
    }
    calls + [["play", `wait ${random(1, 10)}`]]
}

fn test_a_gap_and_a_slot_off_the_row_are_refused() {
    given([1, 0, 2]);
    expect_refused("red 1");
    expect_refused("red 3");
    expect_refused("dodo 0");
    expect([energies(), now()], [[1, 0, 2], 0]);
}

fn test_the_last_pig_wins() {
    given([1, 0, 1]);
    play("red 0");
    expect(outcome(), "playing");
    play("red 2");
    expect(outcome(), "won");
}
