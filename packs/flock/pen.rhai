//! A sheep that walks in is safe, and scores.
const COLOR = "yellow";
const RADIUS = 45;

fn on_add() {
    this.radius = RADIUS;
}

fn on_tick() {
    for sheep in this.near("sheep", this.radius) {
        show_burst(sheep.x, sheep.y, COLOR);
        sound("coin");
        sheep.remove();
        add_score(1);
    }
}

fn look() {
    #{ disc: this.radius, hollow: true, layer: -1, label: "pen" }
}
