//! Angles are in degrees: 0 is right and 90 is up. On the board, y grows downwards.

/// The `[dx, dy]` of a step of some length in a direction.
fn step(degrees, length) {
    [cos(radians(degrees)) * length, -sin(radians(degrees)) * length]
}

/// The angle that `sin` and `cos` want.
// GIVEN
fn radians(degrees) {
    degrees * PI() / 180.0
}

fn random_arguments() {
    [random(-36, 36) * 10, random(1, 40)]
}

fn test_right_and_up() {
    expect(step(0, 5), [5, 0]);
    expect(step(90, 2), [0, -2]);
}

fn test_hidden_down_and_left() {
    expect(step(225, sqrt(2.0)), [-1, 1]);
}
