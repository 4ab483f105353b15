//! Animals bounce off it. A level gives its place and its radius.
const COLOR = "gray";

fn look() {
    #{ disc: this.radius }
}

fn test_the_dog_runs_round_it() {
    let rock = add("rock", #{ x: 100, y: dog().y + 5, radius: 20 });
    play("aim 200 300");
    for tick in 0..50 {
        play("wait");
        expect(dog().distance_to(rock) >= 29, true);
    }
    expect(dog().x, 200);
}
