//! Faulty on purpose: it looks only at the first row that has a pig.
fn launch() {
    let top = pigs().filter(|pig| pig.y == pigs()[0].y);
    let most = top.reduce(|most, pig| max(most, pig.energy), 0);
    let chosen_pig = top.find(|pig| pig.energy == most);
    chosen_pig.energy = 0;
}
