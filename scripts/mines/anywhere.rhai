//! Lays mines anywhere, with every cell equally likely.

fn lay_mines(cells, amount) {
    for cell in shuffled(cells).extract(0, amount) {
        cell.mine = true;
    }
}

fn test_it_lays_them_all_away_from_the_first_cell() {
    given("anywhere", 5, 5, 16);
    play("open 2 2");
    expect([mines().len(), cell_at(2, 2).count], [16, 0]);
}
