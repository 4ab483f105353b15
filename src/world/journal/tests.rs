//! Makes changes at random, and checks that taking them back leaves no trace.

use super::*;
use crate::world::{Board, Edge, Kind, Layout, Owner, Random, SharedMap};

fn item(value: &mut Value, place: usize) -> Option<&mut Value> {
    value.cheap_item_mut(|_| Some(place), |_| Some(place)).map(|found| found.1)
}

fn change_at_random(world: &mut World, random: &mut Random) {
    let slots: Vec<Slot> = world.slots().collect();
    let slot = (!slots.is_empty()).then(|| slots[random.index(slots.len())]);
    let body = Body { x: random.whole(0, 3) as f64, dx: random.whole(-1, 1) as f64, ..Body::default() };
    let value = Value::Int(world.header.random.whole(-1, 3));
    match (random.whole(0, 9), slot) {
        (0, Some(slot)) => drop(world.remove(slot)),
        (1, Some(slot)) => world.set_body(slot, body),
        (2 | 3, Some(slot)) => world.set_field(slot, 0, value),
        (4, _) => world.move_all(),
        (5, _) => drop(world.apply_edges()),
        (6, _) => world.set_state(1, 0, value),
        (7, _) => world
            .book(random.whole(0, 1) as u64, Timer { owner: Owner::State(1), function: "f".into() })
            .unwrap(),
        (8, _) => drop(world.take_due_timer()),
        _ => drop(world.add(0, body, [value].into()).unwrap()),
    }
    // A copy builds its cell index afresh.
    let fresh = world.clone();
    (-2..6).for_each(|x| assert_eq!(world.at((x, 0)), fresh.at((x, 0))));
    assert_eq!(world.population(), world.slots().count());
}

#[test]
fn edits_inside_a_field_are_undone_whether_they_were_noted_or_it_was_saved_whole() {
    let key = |number: usize| format!("k{number}");
    let map =
        |count| Value::Map(SharedMap::new((0..count).map(|n| (key(n), Value::Int(n as i64))).collect()));
    let fields = vec![("maps".into(), Value::Array([map(4), map(30), map(3_000)].into()))];
    let board = Board { layout: Layout::Grid, width: 1, height: 1 };
    let mut world = World::new([Kind { fields, ..Kind::default() }].into(), board, 0);
    let (mut random, mut saved_whole) = (Random::new(0), 0);
    for _ in 0..60 {
        // A copy would share the field, so that no edit was made in place.
        let before = format!("{:?} {}", world.state(0), world.state(0)[0].size().bytes);
        for _ in 0..random.whole(1, 150) {
            let (which, name, number) = (random.index(3), key(random.index(12)), random.whole(0, 99));
            let Value::Array(maps) = &world.state(0)[0] else { unreachable!() };
            let Value::Map(map) = &maps[which] else { unreachable!() };
            let path = [Spot::Index(which), Spot::Key(name.as_str().into())];
            match map.place(&name.as_str().into()) {
                None => world.edit(true, 0, 0, &path, Edit::Insert(Value::Int(number))),
                Some(_) if number < 30 => world.edit(true, 0, 0, &path, Edit::Remove),
                Some(place) => {
                    let edited = world.edit_scalar(
                        (true, 0, 0),
                        |whole, trail| {
                            trail.map(|trail| trail.push(which).and(trail.push(place)));
                            item(item(whole, which)?, place)
                        },
                        |old| Some(std::mem::replace(old, Value::Int(number)).scalar()),
                    );
                    edited
                        .unwrap_or_else(|| world.edit(true, 0, 0, &path, Edit::Replace(Value::Int(number))));
                }
            }
        }
        saved_whole += usize::from(world.field_mut(true, 0, 0).1.is_none());
        if random.whole(0, 3) > 0 {
            world.roll_back();
            assert_eq!(format!("{:?} {}", world.state(0), world.state(0)[0].size().bytes), before);
        }
        world.commit();
    }
    assert!((5..55).contains(&saved_whole), "{saved_whole}");
}

#[test]
fn a_late_field_is_restored_after_it_is_set_and_edited_and_set_again() {
    let fields = (0..33).map(|n| (format!("f{n}").into(), Value::Int(n))).collect();
    let board = Board { layout: Layout::Grid, width: 1, height: 1 };
    let mut world = World::new([Kind { fields, ..Kind::default() }].into(), board, 0);
    world.set_state(0, 32, Value::Array([Value::Int(1)].into()));
    let edited = world.edit_scalar(
        (true, 0, 32),
        |whole, trail| trail?.push(0).and(item(whole, 0)),
        |old| Some(std::mem::replace(old, Value::Int(2)).scalar()),
    );
    world.set_state(0, 32, Value::Nothing);
    world.roll_back();
    assert_eq!((edited, &world.state(0)[32]), (Some(()), &Value::Int(32)));
}

#[test]
fn rolling_back_restores_everything() {
    let kind = |has_entities| Kind {
        has_entities,
        fields: vec![("life".into(), Value::Int(1))],
        life: Some(0),
        edge: Edge::Wrap,
        ..Kind::default()
    };
    let mut world =
        World::new([kind(true), kind(false)].into(), Board { layout: Layout::Grid, width: 4, height: 1 }, 0);
    let mut random = Random::new(0);
    for _ in 0..600 {
        let before = format!("{:?}", world.clone());
        (0..random.whole(1, 12)).for_each(|_| change_at_random(&mut world, &mut random));
        if random.whole(0, 1) == 0 {
            world.roll_back();
            assert_eq!(format!("{:?}", world.clone()), before);
        } else {
            world.commit();
        }
    }
    assert!(world.newest_id() > 100);
}
