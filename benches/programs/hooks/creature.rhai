let energy = 0;
let age = 0;
let pace = 1.0;
let resting = false;

fn on_tick() {
    this.age += 1;
    if this.resting {
        this.energy += 3;
        if this.energy >= 60 {
            this.resting = false;
            add_score(this.age % 7 + this.x.to_int());
        }
    } else {
        this.energy -= 1;
        this.x += this.pace;
        if this.x > 1000.0 || this.x < 0.0 {
            this.pace = -this.pace;
        }
        if this.energy <= 0 {
            this.resting = true;
        }
    }
}
