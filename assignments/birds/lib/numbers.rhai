//! A function that the purple and the orange bird can share.

/// The index of the largest of some numbers. Of equals, it is the first.
fn index_of_largest(numbers) {
    let best = 0;
    for (number, index) in numbers {
        if number > numbers[best] {
            best = index;
        }
    }
    best
}

fn random_arguments() {
    let numbers = [];
    for i in 0..random(1, 6) {
        numbers.push(random(-4, 4));
    }
    [numbers]
}

fn test_the_largest() {
    expect(index_of_largest([3, 9, 4]), 1);
    expect(index_of_largest([7]), 0);
}

fn test_the_first_of_equals() {
    expect(index_of_largest([1, 6, 6]), 1);
}

fn test_hidden_negative_numbers() {
    expect(index_of_largest([-5, -2, -9]), 1);
}
