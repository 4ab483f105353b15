//! A pig so tough that no hit takes more than 1.
const COLOR = "pink";
const MOST = 1;

let energy = 3;

fn on_damage(amount) {
    min(amount, MOST)
}

fn test_even_purple_takes_only_one() {
    given(["template_name"]);
    play("purple");
    expect(energies(), [2]);
}
