//! Follows three rules, and nobody leads: stay together, go the same way, and do not crowd.
const COLOR = "#f4f1e6";
const GLYPH = "o";
const SHAPE = [[1.7, 0], [0.6, 1], [-1.2, 1], [-1.2, -1], [0.6, -1]];
const EDGE = "bounce";
const RADIUS = 6;
/// It heeds this many sheep, of those within `SIGHT`.
const MATES = 5;
const SIGHT = 60;
const ELBOW_ROOM = 18;
/// The strength of each rule.
const COHESION = 0.03;
const ALIGNMENT = 0.04;
const SEPARATION = 0.25;
/// It runs from a dog or a wolf within this distance.
const FEAR = 85;
const TOP_SPEED = 4.0;
const FENCE_ROOM = 30;

fn on_add() {
    this.radius = RADIUS;
}

fn on_tick() {
    for mate in this.near("sheep", SIGHT).extract(0, MATES) {
        this.steer(mate, COHESION);
        this.dx += ALIGNMENT * (mate.dx - this.dx);
        this.dy += ALIGNMENT * (mate.dy - this.dy);
        if this.distance_to(mate) < ELBOW_ROOM {
            this.steer(mate, -SEPARATION);
        }
    }
    for threat in this.near("dog", FEAR) + this.near("wolf", FEAR / 2) {
        this.steer(threat, this.distance_to(threat) / FEAR - 1.1);
    }
    this.graze();
    this.limit_speed(TOP_SPEED);
}

// It ambles about, and keeps off the fence so that a dog can get behind it.
fn graze() {
    let inside = [clamp(this.x, FENCE_ROOM, width() - FENCE_ROOM), clamp(this.y, FENCE_ROOM, height() - FENCE_ROOM)];
    this.steer(inside, this.distance_to(inside) / FENCE_ROOM);
    this.dx = 0.96 * this.dx + random(-0.15, 0.15);
    this.dy = 0.96 * this.dy + random(-0.15, 0.15);
}

fn look() {
    #{ angle: this.facing() }
}

fn test_sheep_come_together_but_do_not_crowd() {
    let pair = given([[200, 150], [250, 150]]);
    let crowd = [add("sheep", #{ x: 400, y: 250 }), add("sheep", #{ x: 402, y: 250 })];
    play("wait 25");
    expect([pair[0].distance_to(pair[1]) < 45, crowd[0].distance_to(crowd[1]) > 10], [true, true]);
}

fn test_a_sheep_takes_up_its_mates_direction() {
    let pair = given([[200, 150], [200, 190]]);
    let leader = pair[1];
    for tick in 0..20 {
        leader.dx = 3;
        play("wait");
    }
    expect(pair[0].dx > 0.5, true);
}

fn test_it_runs_from_the_dog() {
    let sheep = given([[dog().x + 30, dog().y - 10]])[0];
    play("wait 20");
    expect(sheep.distance_to(dog()) > 70, true);
}
