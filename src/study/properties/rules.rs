//! The first three games against plain models of their rules, on random boards.

use std::collections::BTreeMap;

use super::{custom, play, stock};
use crate::sim::Sim;
use crate::world::{Body, Random, Status, Value};

fn bodies(sim: &Sim, kind: &str) -> Vec<Body> {
    let world = sim.world();
    world.slots().filter(|&slot| *world.kind_of(slot).name == *kind).map(|slot| *world.body(slot)).collect()
}

fn cells(sim: &Sim, kind: &str) -> Vec<(i64, i64)> {
    let mut cells: Vec<_> = bodies(sim, kind).iter().map(Body::cell).collect();
    cells.sort_unstable();
    cells
}

fn launch(mut row: Vec<i64>, bird: &str, target: usize) -> Vec<i64> {
    let living: Vec<usize> = (0..row.len()).filter(|&slot| row[slot] > 0).collect();
    let beside: Vec<usize> =
        [target + 1, target.wrapping_sub(1)].into_iter().filter(|slot| living.contains(slot)).collect();
    let (hit, removed) = match bird {
        "red" => (vec![target], None),
        "blue" => (living, None),
        "purple" => (vec![], living.into_iter().min_by_key(|&slot| -row[slot])),
        "orange" => (vec![], living.into_iter().min_by_key(|&slot| row[slot])),
        "splash" => ([beside, vec![target]].concat(), None),
        "bouncing" => (vec![target], beside.first().copied()),
        _ => {
            let first = target - living.iter().filter(|&&slot| slot < target).count();
            let mut packed = vec![0; row.len()];
            living.iter().enumerate().for_each(|(index, &slot)| packed[first + index] = row[slot]);
            return packed;
        }
    };
    hit.into_iter().for_each(|slot| row[slot] -= 1);
    removed.into_iter().for_each(|slot| row[slot] = 0);
    row
}

#[test]
fn birds_follow_their_rules() {
    let (mut sim, mut random) = (Sim::start(stock("birds/classic"), 0).unwrap(), Random::new(1));
    for _ in 0..60 {
        let mut row: Vec<i64> = (0..random.whole(0, 9)).map(|_| random.whole(-1, 5).max(0)).collect();
        row.insert(random.index(row.len() + 1), 2);
        play(&mut sim, &format!("eval given({row:?})"));
        while sim.status() == Status::Playing {
            let bird = ["red", "splash", "bouncing", "magnetic", "blue", "purple", "orange"][random.index(7)];
            let (target, is_aimed) = (random.index(row.len()), !["blue", "purple", "orange"].contains(&bird));
            let played =
                sim.play(&if is_aimed { format!("{bird} {target}") } else { bird.to_string() }, |_, _, _| {});
            assert_eq!(played.is_ok(), !is_aimed || row[target] > 0);
            if played.is_ok() {
                row = launch(row, bird, target);
            }
            let energies = sim.ask("observe", &[], Ok).unwrap().unwrap();
            assert_eq!(
                energies,
                Value::Array(row.iter().map(|&energy| Value::Int(energy)).collect()),
                "{bird} {target}"
            );
            assert_eq!(sim.status() == Status::Won, row.iter().all(|&energy| energy == 0));
        }
    }
}

#[test]
fn balloons_follow_their_rules() {
    let (mut sim, mut random) = (Sim::start(custom("balloons", "spawn = []"), 0).unwrap(), Random::new(2));
    for _ in 0..80 {
        let mut scatter =
            || (0..random.whole(0, 14)).map(|_| (random.whole(0, 2), random.whole(0, 9))).collect::<Vec<_>>();
        let (mut balloons, mut spikes, mut pops) = (scatter(), scatter(), Vec::new());
        play(
            &mut sim,
            &format!(
                "eval given({})",
                format!("{balloons:?}, {spikes:?}").replace('(', "[").replace(')', "]")
            ),
        );
        let score = sim.world().header.score;
        play(&mut sim, "wait");
        for (rise, fall) in [(1, 0), (0, 1)] {
            balloons.iter_mut().for_each(|balloon| balloon.1 -= rise);
            spikes.iter_mut().for_each(|spike| spike.1 += fall);
            spikes.retain(|spike| {
                balloons
                    .iter()
                    .position(|balloon| balloon == spike)
                    .map(|index| pops.push(balloons.remove(index)))
                    .is_none()
            });
        }
        balloons.retain(|balloon| balloon.1 > 0);
        spikes.retain(|spike| spike.1 < 9);
        assert_eq!(sim.world().header.score - score, pops.len() as i64);
        for (kind, mut wanted) in [("balloon", balloons), ("spike", spikes), ("pop", pops)] {
            wanted.sort_unstable();
            assert_eq!(cells(&sim, kind), wanted, "{kind}");
        }
    }
}

#[test]
fn balloons_and_spikes_arrive_in_distinct_inner_columns() {
    let (mut sim, mut amounts) = (Sim::start(stock("balloons/classic"), 3).unwrap(), BTreeMap::new());
    for _ in 0..100 {
        play(&mut sim, "wait");
        for (kind, row) in [("balloon", 8), ("spike", 1)] {
            let columns: Vec<i64> =
                cells(&sim, kind).into_iter().filter(|cell| cell.1 == row).map(|cell| cell.0).collect();
            assert!(
                columns.windows(2).all(|pair| pair[0] < pair[1])
                    && columns.iter().all(|x| (1..=18).contains(x)),
                "{columns:?}"
            );
            *amounts.entry(columns.len()).or_insert(0) += 1;
        }
    }
    assert_eq!(amounts.into_keys().collect::<Vec<_>>(), [0, 1, 2, 3]);
}

#[test]
fn asteroids_arrive_wrap_and_bounce_by_their_rules() {
    let mut sim = Sim::start(stock("asteroids/classic"), 4).unwrap();
    let mut model: BTreeMap<&str, Vec<Body>> =
        ["plain", "shrinking", "splitting"].map(|kind| (kind, Vec::new())).into();
    for tick in 1..=600 {
        play(&mut sim, "wait");
        let mut arrivals = 0;
        for (kind, rocks) in &mut model {
            for rock in rocks.iter_mut() {
                let radius = rock.radius;
                for (at, speed) in [(&mut rock.x, &mut rock.dx), (&mut rock.y, &mut rock.dy)] {
                    *at += *speed;
                    // How far its centre is past the edge that it is heading for.
                    let past = if *speed > 0.0 {
                        *at - 600.0
                    } else if *speed < 0.0 {
                        -*at
                    } else {
                        f64::MIN
                    };
                    match *kind {
                        "shrinking" if past >= -radius => *speed = -*speed,
                        "plain" | "splitting" if past > radius => {
                            *at -= speed.signum() * (600.0 + 2.0 * radius)
                        }
                        _ => {}
                    }
                }
            }
            let actual = bodies(&sim, kind);
            assert_eq!(actual[..rocks.len()], rocks[..], "{kind} at {tick}");
            for rock in &actual[rocks.len()..] {
                let margin = if *kind == "shrinking" { rock.radius } else { 0.0 };
                assert!(
                    (20.0..=40.0).contains(&rock.radius)
                        && rock.dx * rock.dy == 0.0
                        && (5.0..=20.0).contains(&(rock.dx + rock.dy).abs())
                );
                assert!([rock.x, rock.y].iter().all(|at| (margin..=600.0 - margin).contains(at)));
                arrivals += 1;
            }
            *rocks = actual;
        }
        assert_eq!(arrivals, usize::from(tick % 20 == 0));
    }
    assert!(model.values().all(|rocks| !rocks.is_empty()));
}

#[test]
fn a_bullet_hits_exactly_when_its_line_passes_within_both_radii() {
    let (mut sim, mut random, mut hits) =
        (Sim::start(custom("asteroids", "spawn = []"), 5).unwrap(), Random::new(5), 0);
    for _ in 0..120 {
        let (x, y, radius, angle) =
            (random.whole(60, 540), random.whole(60, 200), random.whole(21, 50), random.whole(5, 13) * 10);
        play(
            &mut sim,
            &format!(
                "eval given(\"shrinking\", #{{ x: {x}, y: {y}, radius: {radius} }}); let r = rocket(); r.angle = {angle};"
            ),
        );
        play(&mut sim, "fire");
        play(&mut sim, "wait 25");
        let (sin, cos) = (angle as f64).to_radians().sin_cos();
        let is_hit = ((x - 300) as f64 * sin + (y - 300) as f64 * cos).abs() < (radius + 5) as f64;
        assert_eq!(
            bodies(&sim, "shrinking")[0].radius,
            (radius - 5 * i64::from(is_hit)) as f64,
            "{x} {y} {radius} {angle}"
        );
        assert!(bodies(&sim, "bullet").is_empty());
        hits += usize::from(is_hit);
    }
    assert!(hits > 10);
}
