//! Lays mines in short veins, so that the numbers run high.
const LENGTH = 3;

fn lay_mines(cells, amount) {
    let allowed = #{};
    for cell in cells {
        allowed[`${cell.id}`] = true;
    }
    let left = amount;
    for start in shuffled(cells) {
        let cell = start;
        for step in 0..LENGTH {
            if left > 0 && !cell.mine && `${cell.id}` in allowed {
                cell.mine = true;
                left -= 1;
                cell = pick(cell.neighbors());
            }
        }
    }
}

fn test_most_mines_touch_another() {
    given("veins", 20, 20, 12);
    play("open 0 0");
    let touching = mines().filter(|cell| cell.count > 0);
    expect([mines().len(), touching.len() > 6], [12, true]);
}

fn test_it_can_fill_the_board() {
    given("veins", 3, 3, 8);
    play("open 0 0");
    expect(mines().len(), 8);
}
