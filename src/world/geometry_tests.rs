//! Each search on random worlds, against the slowest and plainest way to get the same answer.

use std::collections::BTreeMap;

use super::solid::{Contact, Solid, Vector, along};
use super::*;

const LAYOUTS: [Layout; 3] = [Layout::Space, Layout::Grid, Layout::Hex];
const CIRCLE: KindId = 0;
const BOX: KindId = 1;

fn empty(layout: Layout, side: i64) -> World {
    let fields = ["width", "height", "life"].map(|name| (name.into(), Value::Int(1))).to_vec();
    let kind =
        |sides| Kind { has_entities: true, fields: fields.clone(), life: Some(2), sides, ..Kind::default() };
    World::new([kind(None), kind(Some([0, 1]))].into(), Board { layout, width: side, height: side }, 0)
}

/// Whole numbers on a grid, and in space half of the time, so that there are ties.
fn random_body(world: &World, random: &mut Random) -> Body {
    let is_whole = world.board().has_cells() || random.index(2) == 0;
    let side = if random.index(40) == 0 { 1e6 } else { world.board().width as f64 };
    let mut number =
        |low, high| if is_whole { random.float(low, high).round() } else { random.float(low, high) };
    let [x, y, dx, dy, radius] = [(-5.0, side), (-5.0, side), (-30.0, 30.0), (-30.0, 30.0), (0.0, 8.0)]
        .map(|(low, high)| number(low, high));
    Body { x, y, dx, dy, radius }
}

fn add_at_random(world: &mut World, random: &mut Random) {
    let fields = [random.whole(1, 20), random.whole(1, 20), 1].map(Value::Int);
    world.add(random.index(2), random_body(world, random), fields.into()).unwrap();
}

fn change_at_random(world: &mut World, random: &mut Random) {
    let slots: Vec<Slot> = world.slots().collect();
    let slot = slots[random.index(slots.len())];
    match random.index(300) {
        0 => world.move_all(),
        1 => world.commit(),
        2 => world.roll_back(),
        3..20 if slots.len() > 2 => drop(world.remove(slot)),
        20..60 => add_at_random(world, random),
        60..80 => world.set_field(slot, 2, Value::Int(random.whole(0, 1))),
        80..100 => world.set_field(slot, random.index(2), Value::Int(random.whole(1, 60))),
        _ => world.set_body(slot, random_body(world, random)),
    }
}

/// Asks about worlds that keep changing, so that the indexes have to follow.
fn on_changing_worlds(layouts: &[Layout], ask: &mut dyn FnMut(&World, &KindSet, &mut Random)) {
    for (seed, &layout) in (0..9).zip(layouts.iter().cycle()) {
        let (mut world, mut random) = (empty(layout, 60), Random::new(seed));
        (0..3 + 14 * seed).for_each(|_| add_at_random(&mut world, &mut random));
        world.commit();
        for _ in 0..300 {
            change_at_random(&mut world, &mut random);
            let kinds = [[true, false], [false, true], [true, true]][random.index(3)];
            ask(&world, &kinds.into_iter().collect(), &mut random);
        }
    }
}

#[test]
fn near_and_nearest_agree_with_measuring_everything() {
    let mut total = 0;
    on_changing_worlds(&LAYOUTS, &mut |world, kinds, random| {
        let slot = world.slots().nth(random.index(world.population())).unwrap();
        let distance = [0.0, 1.0, 5.0, 13.0, random.float(0.0, 40.0), 1e300][random.index(6)];
        let others = world.slots_of(kinds).into_iter().filter(|&other| other != slot);
        let mut all: Vec<_> =
            others.map(|other| (world.distance(world.body(slot), world.body(other)), other)).collect();
        all.sort_by(|a, b| a.partial_cmp(b).unwrap());
        let within: Vec<Slot> = all.iter().filter(|other| other.0 <= distance).map(|other| other.1).collect();
        assert_eq!(world.near(slot, kinds, distance, &mut 0), within);
        assert_eq!(world.nearest(slot, kinds, &mut 0), all.first().map(|other| other.1));
        total += within.len();
    });
    assert!(total > 10_000);
}

#[test]
fn the_work_of_near_and_nearest_grows_with_the_crowd_and_no_faster() {
    let work = [1_000, 10_000].map(|count| {
        let side = (f64::from(count) * 100.0).sqrt();
        let (mut world, mut random, mut work) = (empty(Layout::Space, side as i64), Random::new(1), [0; 2]);
        for _ in 0..count {
            let body = Body { x: random.float(0.0, side), y: random.float(0.0, side), ..Body::default() };
            world.add(CIRCLE, body, world.kinds()[CIRCLE].first_values()).unwrap();
        }
        let kinds = [true, false].into_iter().collect();
        for slot in 0..count as Slot {
            world.near(slot, &kinds, 15.0, &mut work[0]);
            world.nearest(slot, &kinds, &mut work[1]);
            world.set_body(slot, Body { x: world.body(slot).x + 2.0, ..*world.body(slot) });
        }
        work
    });
    assert!(work[1][0] <= 12 * work[0][0] && work[1][1] <= 14 * work[0][1], "{work:?}");
}

#[test]
fn going_the_distance_at_the_angle_arrives() {
    let mut random = Random::new(2);
    for world in LAYOUTS.map(|layout| empty(layout, 60)) {
        for _ in 0..300 {
            let [from, to] = [(); 2].map(|()| random_body(&world, &mut random));
            let centre = |body: Body| match world.board().layout {
                Layout::Hex => [body.x + body.y.rem_euclid(2.0) / 2.0, body.y * 3f64.sqrt() / 2.0],
                _ => [body.x, body.y],
            };
            let (distance, angle) = (world.distance(&from, &to), world.angle(&from, &to));
            let end = along(centre(from), [angle.to_radians().cos(), -angle.to_radians().sin()], distance);
            assert!(-180.0 < angle && angle <= 180.0);
            assert!(along(end, centre(to), -1.0).iter().all(|gap| gap.abs() < 1e-6), "{from:?} {to:?}");
        }
    }
}

#[test]
fn a_way_is_open_joined_and_as_short_as_spreading_finds() {
    let (mut random, mut found) = (Random::new(3), 0);
    for layout in [Layout::Grid, Layout::Hex].repeat(200) {
        let board = Board { layout, width: random.whole(1, 12), height: random.whole(1, 12) };
        let walls: Vec<Cell> = board.cells().filter(|_| random.index(10) < 3).collect();
        let [start, goal] =
            [(); 2].map(|()| (random.whole(0, board.width - 1), random.whole(0, board.height)));
        let (mut steps, mut queue) = (BTreeMap::from([(start, 0)]), vec![start]);
        while !queue.is_empty() && board.contains(start) {
            let cell = queue.remove(0);
            for next in board.next_to(cell, Reach::Sides).filter(|next| !walls.contains(next)) {
                if !steps.contains_key(&next) {
                    steps.insert(next, steps[&cell] + 1);
                    queue.push(next);
                }
            }
        }
        let way = board.way(start, goal, &mut |cell| Ok(walls.contains(&cell))).unwrap();
        assert_eq!(way.as_ref().map(Vec::len), steps.get(&goal).copied().filter(|_| board.contains(goal)));
        let Some(way) = way else { continue };
        let end = way.iter().fold(start, |from, cell| {
            assert!(!walls.contains(cell) && board.next_to(from, Reach::Sides).any(|next| next == *cell));
            *cell
        });
        assert_eq!(end, goal);
        found += 1;
    }
    assert!(found > 100);
}

/// How far apart two solids are at a moment of their motion. It is below 0 while they overlap.
fn gap(a: &Solid, b: &Solid, time: f64, nudge: Vector) -> f64 {
    let [here, there] = [a, b].map(|solid| along(solid.at, solid.motion, time - 1.0));
    let [x, y] =
        [0, 1].map(|axis| (here[axis] + nudge[axis] - there[axis]).abs() - a.half[axis] - b.half[axis]);
    x.max(0.0).hypot(y.max(0.0)) + x.max(y).min(0.0) - a.radius - b.radius
}

fn random_pair(random: &mut Random) -> World {
    let mut world = empty(Layout::Space, 30);
    (0..2).for_each(|_| add_at_random(&mut world, random));
    world
}

#[test]
fn a_contact_is_the_first_overlap_of_many_small_steps() {
    let (mut random, mut later) = (Random::new(4), 0);
    for _ in 0..2_000 {
        let world = random_pair(&mut random);
        let (a, b) = (world.solid(0), world.solid(1));
        let first =
            (0..200).map(|step| f64::from(step) / 200.0).find(|&time| gap(&a, &b, time, [0.0; 2]) < -1e-9);
        let Some(Contact { time, normal }) = a.contact(&b) else {
            assert_eq!(first, None, "{a:?} {b:?}");
            continue;
        };
        let apart = gap(&a, &b, time, [0.0; 2]);
        assert!(first.is_none_or(|first| time <= first) && apart < 1e-6, "{a:?} {b:?}");
        assert!(time == 0.0 || apart > -1e-6, "{a:?} {b:?}");
        // Only along the normal does the gap grow as fast as the solid moves.
        assert!((gap(&a, &b, time, normal) - apart - 1.0).abs() < 1e-6, "{a:?} {b:?}");
        later += usize::from(time > 0.0);
    }
    assert!(later > 100);
}

#[test]
fn hits_among_boxes_are_those_of_trying_every_pair() {
    let (mut total, mut turn) = (0, 0);
    on_changing_worlds(&[Layout::Space], &mut |world, _, _| {
        turn += 1;
        if turn % 40 == 0 {
            let [circles, boxes] = [CIRCLE, BOX].map(|kind| (0..2).map(|other| other == kind).collect());
            let others = world.slots_of(&boxes);
            let pairs =
                world.slots_of(&circles).into_iter().flat_map(|a| others.iter().map(move |&b| (a, b)));
            let mut wanted: Vec<_> =
                pairs.filter_map(|(a, b)| Some((world.solid(a).meets(&world.solid(b))?, (a, b)))).collect();
            wanted.sort_by(|p, q| p.partial_cmp(q).unwrap());
            assert_eq!(
                world.hits(&circles, &boxes, u64::MAX).pairs,
                Vec::from_iter(wanted.iter().map(|hit| hit.1))
            );
            total += wanted.len();
        }
    });
    assert!(total > 1_000);
}

#[test]
fn a_bounce_leaves_it_touching_and_going_away_as_fast_as_it_came() {
    let (mut random, mut bounces) = (Random::new(5), 0);
    for _ in 0..2_000 {
        let mut world = random_pair(&mut random);
        let (before, wall) = (world.solid(0), world.solid(1));
        let came = along(before.motion, wall.motion, -1.0);
        let closing = |Contact { normal, .. }| -(came[0] * normal[0] + came[1] * normal[1]);
        let contact = before.contact(&wall).filter(|&contact| closing(contact) > 0.0);
        assert_eq!(world.bounce(0, 1), contact.is_some());
        let Some(contact) = contact else { continue };
        let goes = [world.body(0).dx - wall.motion[0], world.body(0).dy - wall.motion[1]];
        let turned = along(along(goes, came, -1.0), contact.normal, -2.0 * closing(contact));
        assert!((goes[0].hypot(goes[1]) - came[0].hypot(came[1])).abs() + turned[0].hypot(turned[1]) < 1e-6);
        assert!((0.0..1e-6).contains(&gap(&world.solid(0), &wall, 1.0, [0.0; 2])), "{before:?} {wall:?}");
        assert!(!world.bounce(0, 1));
        world.move_all();
        assert_eq!(world.solid(0).meets(&world.solid(1)), None, "{before:?} {wall:?}");
        bounces += 1;
    }
    assert!(bounces > 200);
}

#[test]
fn a_beam_ends_where_small_steps_first_enter_something() {
    let (mut struck, mut turn) = (0, 0);
    on_changing_worlds(&[Layout::Space], &mut |world, kinds, random| {
        let (from, degrees) = ([(); 2].map(|()| random.float(0.0, 60.0)), random.float(0.0, 360.0));
        let beam = world.beam((from, degrees, 0), kinds, &mut |_| Ok(())).unwrap();
        let heading = [degrees.to_radians().cos(), -degrees.to_radians().sin()];
        let gap_at = |distance, slot| {
            let point = Solid { at: along(from, heading, distance), ..Solid::default() };
            gap(&point, &world.solid(slot), 1.0, [0.0; 2])
        };
        let on_edge = |at: &f64| at.abs() < 1e-6 || (at - 60.0).abs() < 1e-6;
        match beam.struck {
            Some(hit) => assert!(gap_at(beam.length, hit.slot).abs() < 1e-6 && gap_at(0.0, hit.slot) >= 0.0),
            None => assert!(beam.path[1].iter().any(on_edge)),
        }
        (struck, turn) = (struck + usize::from(beam.struck.is_some()), turn + 1);
        for slot in world.slots_of(kinds).into_iter().filter(|&slot| turn % 3 == 0 && gap_at(0.0, slot) > 0.0)
        {
            assert!((1..20).all(|step| gap_at(beam.length * f64::from(step) / 20.0, slot) > -1e-6));
        }
    });
    assert!(struck > 500);
}
