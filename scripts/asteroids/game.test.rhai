//! Helpers for any script's tests, boards for grading, and the tests of the rules.

/// In a test, leaves one asteroid of a kind, with fields such as `#{ x: 100, y: 100, radius: 40 }`, and returns it.
fn given(kind, fields) {
    for thing in asteroids() + all("bullet") {
        thing.remove();
    }
    add(kind, fields)
}

/// In a test, puts a bullet on an asteroid and plays the tick in which it hits.
fn shoot(asteroid) {
    add("bullet", #{ x: asteroid.x, y: asteroid.y });
    play("wait");
}

/// In a test, shoots an asteroid, counted from 0 at the left and round again, with a moving bullet.
fn shoot_number(number, dx, dy) {
    let targets = rocks();
    if !targets.is_empty() {
        let rock = targets[number % targets.len()];
        add("bullet", #{ x: rock[0], y: rock[1], dx: dx, dy: dy });
    }
    play("wait");
}

fn observe() {
    #{ asteroids: rocks(), score: score() }
}

// Each asteroid as `[x, y, radius, dx, dy, kind]`, from left to right.
private fn rocks() {
    let found = [];
    for rock in asteroids() {
        found.push([rock.x, rock.y, rock.radius, rock.dx, rock.dy, rock.kind]);
    }
    found.sort(|a, b| compare(a, b));
    found
}

// Orders two rocks, and overlooks rounding.
private fn compare(a, b) {
    for index in 0..5 {
        let gap = a[index] - b[index];
        if gap > 1e-6 {
            return 1;
        } else if gap < -1e-6 {
            return -1;
        }
    }
    if a[5] < b[5] { -1 } else if a[5] > b[5] { 1 } else { 0 }
}

fn random_board(kind) {
    if kind in kinds("spawn") {
        return [["play", `wait ${random(1, 40)}`], ["shoot_number", 0, 0, -20], ["play", "wait 25"]];
    }
    if kind in kinds("rocket_weapon") {
        let rock = #{ x: random(200, 400), y: random(50, 250), radius: random(20, 50) };
        return [["given", "shrinking", rock], ["play", `${pick(["left", "right", "wait"])}; ${kind}; wait 15`]];
    }
    if kind !in kinds("asteroid") {
        return [];
    }
    let radius = random(5, 50);
    let calls = [["given", kind, #{
        x: random_place(radius, width()),
        y: random_place(radius, height()),
        dx: pick([0, random(-20, 20), random(-20, 20)]),
        dy: pick([0, random(-20, 20), random(-20, 20)]),
        radius: radius,
    }]];
    for shot in 0..random(0, 5) {
        calls.push(["shoot_number", random(0, 3), random(-20, 20), random(-20, 20)]);
        if random(1, 3) == 1 {
            calls.push(["play", `wait ${random(1, 3)}`]);
        }
    }
    // Now and then, long enough for a slow timer.
    let ticks = if random(1, 30) == 1 { 120 } else { random(1, 6) };
    calls + [["play", `wait ${ticks}`]]
}

// Mostly near an edge.
private fn random_place(radius, side) {
    pick([radius + random(0, 15), side - radius - random(0, 15), random(radius, side - radius)])
}

fn test_left_turns_counter_clockwise() {
    play("left; left; right");
    expect(rocket().angle, 100);
}

fn test_a_fast_bullet_cannot_jump_a_small_rock() {
    given("splitting", #{ x: 100, y: 100, radius: 5 });
    add("bullet", #{ x: 80, y: 100, dx: 40 });
    play("wait");
    expect([count("asteroid"), count("bullet")], [0, 0]);
}

fn test_a_bullet_is_used_up_by_the_first_asteroid_it_reaches() {
    let far = given("shrinking", #{ x: 160, y: 100, radius: 30 });
    let near = add("shrinking", #{ x: 140, y: 100, radius: 30 });
    add("bullet", #{ x: 100, y: 100, dx: 40 });
    play("wait");
    expect([near.radius, far.radius], [25, 30]);
}

fn test_the_second_bullet_flies_on_after_a_split() {
    let rock = given("splitting", #{ x: 100, y: 100, radius: 20 });
    add("bullet", #{ x: 85, y: 85 });
    shoot(rock);
    expect([count("asteroid"), count("bullet")], [2, 1]);
}

fn test_a_hurt_rocket_loses_one_life_and_is_then_safe_for_a_while() {
    hurt_rocket();
    hurt_rocket();
    expect([this.lives, count("rocket")], [LIVES - 1, 1]);
    for life in 1..LIVES {
        play(`wait ${SAFE_TICKS}`);
        hurt_rocket();
    }
    expect([outcome(), count("rocket")], ["lost", 0]);
}
