use super::{Canvas, Character, draw};
use crate::picture::{Hud, Panel, Show, Tone};
use crate::sim::{Event, Sim, Timeline};
use crate::study::properties::{a_level_of_each_game, play_at_random};
use crate::world::Random;

#[test]
fn every_game_draws_at_any_size_in_the_middle_of_any_animation() {
    for program in a_level_of_each_game() {
        let mut timeline = Timeline::new(Sim::start(program, 1).unwrap());
        let (mut show, mut random) = (Show::new(timeline.sim().scene()), Random::new(1));
        for turn in 0..12 {
            let now = f64::from(turn);
            if let Some(Event::Step(step)) = play_at_random(&mut timeline, &mut random) {
                show.follow(timeline.sim(), &step, now);
            }
            let mut hud = Hud::of(timeline.sim());
            (hud.cursor, hud.inspected) = (Some((0, 0)), Some(1));
            hud.panels.extend((turn % 2 == 0).then(|| Panel {
                title: "日本".into(),
                lines: vec!["語 ".repeat(70)],
                tone: Tone::Bad,
            }));
            for (index, (width, height)) in
                [(0, 0), (1, 1), (2, 40), (90, 3), (random.whole(0, 60), random.whole(0, 20)), (80, 24)]
                    .into_iter()
                    .enumerate()
            {
                let now = now + index as f64 * 0.15;
                let mut canvas = Canvas::new(width as u16, height as u16, turn % 3 == 0);
                show.advance(now);
                let targets = draw(&mut canvas, &show.picture(now), &hud);
                assert!(
                    canvas
                        .rows()
                        .flatten()
                        .all(|cell| !cell.symbol.is_control() || cell.symbol == Character::COVERED)
                );
                assert!(
                    width < 80 || height < 24 || !hud.panels.is_empty() || !targets.scrolls(),
                    "{} does not fit",
                    hud.title
                );
            }
        }
    }
}
