let least = 1;

fn launch(target) {
    pigs().filter(|pig| pig.energy > this.least);
}
