//! Checks the grid searches against slow, plain ways of finding the same thing.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, Body, Cell, Kind, KindSet, Layout, Reach, Slot, World};

const KINDS: usize = 3;

fn boards() -> impl Strategy<Value = Board> {
    (prop_oneof![Just(Layout::Grid), Just(Layout::Hex)], 1..8i64, 1..8i64)
        .prop_map(|(layout, width, height)| Board { layout, width, height })
}

fn put(world: &mut World, kind: usize, (x, y): Cell) {
    world.add(kind, Body { x: x as f64, y: y as f64, ..Body::default() }, Box::default()).unwrap();
}

/// Boards with one of three kinds, or nothing, in each cell.
fn worlds() -> impl Strategy<Value = World> {
    (boards(), prop::collection::vec(0..=KINDS, 49)).prop_map(|(board, kinds)| {
        let mut world =
            World::new(vec![Kind { has_entities: true, ..Kind::default() }; KINDS].into(), board, 0);
        for (cell, kind) in board.cells().zip(kinds).filter(|placed| placed.1 < KINDS) {
            put(&mut world, kind, cell);
        }
        world
    })
}

fn centre(board: Board, (x, y): (f64, f64)) -> (f64, f64) {
    let shift = (y - 2.0 * (y / 2.0).round()).abs() / 2.0;
    if board.layout == Layout::Hex { (x + shift, y * 0.75f64.sqrt()) } else { (x, y) }
}

fn cell_centre(board: Board, (x, y): Cell) -> (f64, f64) {
    centre(board, (x as f64, y as f64))
}

fn distance(a: (f64, f64), b: (f64, f64)) -> f64 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

fn touch(board: Board, a: Cell, b: Cell, reach: Reach) -> bool {
    let most = if reach == Reach::Corners { 1.5 } else { 1.01 };
    a != b && distance(cell_centre(board, a), cell_centre(board, b)) < most
}

fn reaches() -> impl Strategy<Value = Reach> {
    prop_oneof![Just(Reach::Sides), Just(Reach::Corners)]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_cells_next_to_one_are_those_that_touch_it(board in boards(), reach in reaches()) {
        for cell in board.cells() {
            let mut found: Vec<Cell> = board.next_to(cell, reach).collect();
            found.sort_by_key(|&(x, y)| (y, x));
            prop_assert_eq!(found, board.cells().filter(|&other| touch(board, cell, other, reach)).collect::<Vec<_>>());
        }
    }

    #[test]
    fn a_flood_finds_each_connected_entity_once(world in worlds(), reach in reaches()) {
        let Some(start) = world.slots().last() else { return Ok(()) };
        let joins = |slot: Slot| world.entity(slot).kind != 0;
        let near = |a: Slot, b: Slot| touch(world.board(), world.body(a).cell(), world.body(b).cell(), reach);
        let mut wanted = BTreeSet::from([start]);
        while let Some(slot) = world.slots().find(|&slot| {
            joins(slot) && !wanted.contains(&slot) && wanted.iter().any(|&member| near(member, slot))
        }) {
            wanted.insert(slot);
        }
        let mut found = world.flood(&[start, start], reach, |slot| Ok(joins(slot))).unwrap();
        found.sort_unstable();
        prop_assert_eq!(found, Vec::from_iter(wanted));
    }

    #[test]
    fn runs_hold_exactly_the_straight_threes(world in worlds()) {
        let slots: Vec<Slot> = world.slots().collect();
        let alike = |a: Slot, b: Slot| world.entity(a).kind == world.entity(b).kind;
        let place = |slot: Slot| cell_centre(world.board(), world.body(slot).cell());
        let apart = |a: Slot, b: Slot, by: f64| a < b && alike(a, b) && (distance(place(a), place(b)) - by).abs() < 1e-6;
        let mut wanted = Vec::new();
        for (&a, &b) in slots.iter().flat_map(|a| slots.iter().map(move |b| (a, b))).filter(|(a, b)| apart(**a, **b, 1.0)) {
            wanted.extend(slots.iter().filter(|&&c| apart(b, c, 1.0) && apart(a, c, 2.0)).map(|&c| vec![a, b, c]));
        }
        let runs = world.runs(&slots, 3, |a, b| Ok(alike(a, b))).unwrap();
        let mut found: Vec<Vec<Slot>> = runs.iter().flat_map(|run| run.windows(3).map(<[Slot]>::to_vec)).collect();
        found.sort();
        prop_assert_eq!(found, wanted);
        for &slot in &slots {
            let through: Vec<Vec<Slot>> = runs.iter().filter(|run| run.contains(&slot)).cloned().collect();
            prop_assert_eq!(world.runs(&[slot], 3, |a, b| Ok(alike(a, b))).unwrap(), through);
        }
    }

    #[test]
    fn a_refill_and_a_fall_fill_the_board_in_order(mut world in worlds()) {
        let (board, falling): (Board, KindSet) = (world.board(), [false, true, true].into_iter().collect());
        for x in 0..board.width {
            world.refill_places(x).into_iter().for_each(|cell| put(&mut world, 1, cell));
            prop_assert_eq!(world.refill_places(x), []);
        }
        let before: Vec<Cell> = world.slots().map(|slot| world.body(slot).cell()).collect();
        let moved = world.fall(&falling);
        prop_assert!(board.cells().all(|cell| world.at(cell).len() == 1));
        for slot in world.slots() {
            let (x, y) = world.body(slot).cell();
            prop_assert!(board.contains((x, y)) && x == before[slot].0 && y >= before[slot].1);
            prop_assert_eq!(moved.contains(&slot), y != before[slot].1);
            prop_assert!(world.entity(slot).kind != 0 || y == before[slot].1);
        }
        let mut by_column = world.slots_of(&falling);
        by_column.sort_by_key(|&slot| before[slot]);
        prop_assert!(by_column.is_sorted_by_key(|&slot| world.body(slot).cell()));
        prop_assert!(world.fall(&falling).is_empty());
    }

    #[test]
    fn a_ray_stays_in_its_cells_and_skips_none(
        board in boards(),
        start in any::<prop::sample::Index>(),
        degrees in prop_oneof![-720.0..720.0, (0..24).prop_map(|step| f64::from(step * 15))],
        bounces in prop_oneof![0..3u64, Just(50)],
    ) {
        let start = *start.get(&board.cells().collect::<Vec<_>>());
        let stretches: Vec<_> = board.ray(start, degrees, bounces).take(2_000).collect();
        prop_assert!(stretches.len() < 2_000 && stretches[0].cell == start);
        for stretch in &stretches {
            let point = centre(board, stretch.point(stretch.length / 2.0));
            let own = distance(point, cell_centre(board, stretch.cell));
            prop_assert!(own < 0.71 && board.cells().all(|cell| distance(point, cell_centre(board, cell)) > own - 1e-6));
        }
        for pair in stretches.windows(2) {
            prop_assert!(pair[0].cell == pair[1].cell || touch(board, pair[0].cell, pair[1].cell, Reach::Sides));
            prop_assert!(distance(pair[0].point(pair[0].length), pair[1].point(0.0)) < 1e-6);
        }
        let turns = stretches.windows(2).filter(|pair| pair[0].cell == pair[1].cell).count() as u64;
        let last_row = stretches[stretches.len() - 1].cell.1;
        prop_assert!(turns == bounces || (turns < bounces && [0, board.height - 1].contains(&last_row)));
    }
}

#[test]
fn a_ray_bounces_at_the_angle_at_which_it_came() {
    let board = Board { layout: Layout::Grid, width: 3, height: 7 };
    let centres =
        board.ray((0, 6), 45.0, 9).filter(|stretch| stretch.length > 0.1).map(|stretch| stretch.cell);
    let mut cells: Vec<Cell> = centres.collect();
    cells.dedup();
    assert_eq!(cells, [(0, 6), (1, 5), (2, 4), (1, 3), (0, 2), (1, 1), (2, 0)]);
}

#[test]
fn the_entities_of_a_kind_come_oldest_first_wherever_they_are() {
    let board = Board { layout: Layout::Grid, width: 1, height: 1 };
    for wanted in [&[][..], &[0], &[199], &[135, 136], &[0, 1, 70, 150, 199]] {
        let mut world = World::new(vec![Kind::default(); 2].into(), board, 0);
        (0..200).for_each(|slot| put(&mut world, usize::from(wanted.contains(&slot)), (0, 0)));
        assert_eq!(world.slots_of(&KindSet::only(1)), wanted);
    }
}
