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

/// The same on a grid.
fn strike(x, y, amount) {
    pig_at(x, y).hit(amount);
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

fn random_board(kind) {
    random_board(kind, [])
}

// `sizes` are those of the boards in the reference's tests. Unless one is a grid, these are single
// rows, so that an answer which knows nothing of grids is right.
fn random_board(kind, sizes) {
    let is_grid = sizes.some(|size| size[1] > 1) && random(1, 3) > 1;
    let columns = if is_grid { random(1, 4) } else { random(1, 8) };
    let rows = [];
    for y in 0..if is_grid { random(2, 4) } else { 1 } {
        let row = [];
        for x in 0..columns {
            row.push(if random(1, 3) == 1 { 0 } else { random_pig() });
        }
        rows.push(row);
    }
    if kind in kinds("bird") { launches(kind, rows) } else { strikes(kind, rows) }
}

private fn random_pig() {
    if random(1, 4) == 1 { pick(kinds("pig")) } else { pick([1, 1, 2, 2, 3, 4, 5]) }
}

// As `[x]` in a row, and `[x, y]` on a grid.
private fn random_slot(rows) {
    let x = random(0, rows[0].len() - 1);
    if rows.len() == 1 { [x] } else { [x, random(0, rows.len() - 1)] }
}

private fn set_up(rows) {
    [["given", if rows.len() == 1 { rows[0] } else { rows }]]
}

private fn launches(bird, rows) {
    let calls = [];
    for turn in 0..pick([1, 1, 2, 3, 5]) {
        let slot = random_slot(rows);
        let x = slot[0];
        let y = slot.get(1) ?? 0;
        if type_of(rows[y][x]) != "string" {
            rows[y][x] += random(1, 3);
        }
        let aim = if slot.len() == 1 { `${x}` } else { `${x} ${y}` };
        calls.push(["play", if is_aimed(bird) { `${bird} ${aim}` } else { bird }]);
    }
    set_up(rows) + calls
}

private fn strikes(kind, rows) {
    let slots = [random_slot(rows), random_slot(rows)];
    if kind in kinds("pig") {
        for slot in slots {
            let y = slot.get(1) ?? 0;
            rows[y][slot[0]] = kind;
        }
    }
    let calls = set_up(rows);
    for turn in 0..random(1, 8) {
        calls.push(["strike"] + pick(slots + [random_slot(rows)]) + [pick([1, 1, 1, 2, 3, 5])]);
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
