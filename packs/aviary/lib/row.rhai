//! Looking along a pig's row.

/// The number of empty slots to the right of a pig, up to the next pig or the edge.
fn gap_after(pig) {
    let x = pig.x + 1;
    while x < width() && pig_at(x, pig.y) == () {
        x += 1;
    }
    x - pig.x - 1
}

/// The pig in the very next slot to the right, or `()`.
fn next(pig) {
    pig_at(pig.x + 1, pig.y)
}
