// TASK
fn larger_half(number) {
    number - smaller_half(number)
}

// GIVEN
fn smaller_half(number) {
    number / 2
}

fn random_arguments() {
    [random(0, 50)]
}

fn test_seven() {
    expect(larger_half(7), 4);
}
