//! Plays a step's animations. It is told the time, in seconds, and reads no clock.
//!
//! The run is already past whatever is being shown, so skipping an animation changes nothing.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::base::color::Color;
use crate::script::{Effect, Look, Sound, fanfare};
use crate::sim::{Figure, Scene, Sim, Step};
use crate::world::{Body, Cell, EntityId, Status};

const LOB_SECONDS: f64 = 0.55;
const GLIDE_SECONDS: f64 = 0.22;
const SPARK_SECONDS: f64 = 1.1;
/// A long chain of pictures is played faster, so that it takes no longer than this.
const LONGEST_STORY: f64 = 4.0;
/// More sounds than this at once would only be noise.
const SOUNDS_AT_ONCE: usize = 8;

#[derive(Debug, Clone)]
pub struct Flight {
    pub look: Look,
    pub path: Vec<(f64, f64)>,
}

/// A burst, or with text, a floating label.
#[derive(Debug, Clone)]
pub struct Spark {
    pub x: f64,
    pub y: f64,
    pub color: Color,
    pub text: Option<String>,
}

/// What starts with a beat.
#[derive(Default)]
struct Cues {
    sparks: Vec<Spark>,
    sounds: Vec<Sound>,
}

/// A flight over a still scene, or a glide to a new one.
struct Beat {
    scene: Rc<Scene>,
    flight: Option<Flight>,
    cues: Cues,
    seconds: f64,
}

pub struct Show {
    current: Beat,
    started: f64,
    /// Where each figure was when the current beat began.
    from: FxHashMap<EntityId, Body>,
    /// Whether the current beat is part of a command's story, and not just the motion of a tick.
    in_story: bool,
    waiting: VecDeque<Beat>,
    sparks: Vec<(f64, Spark)>,
    sounds: Vec<Sound>,
    /// Where something last moved or appeared, for a scrolling board with no cursor to follow.
    pub action: Cell,
}

/// What to draw now.
pub struct Picture<'a> {
    pub scene: &'a Scene,
    /// With how far along each is, from 0 to 1.
    pub flight: Option<(&'a Flight, f64)>,
    pub sparks: Vec<(&'a Spark, f64)>,
    glide: Option<(&'a FxHashMap<EntityId, Body>, f64)>,
}

impl<'a> Picture<'a> {
    pub fn still(scene: &'a Scene) -> Self {
        Self { scene, flight: None, sparks: Vec::new(), glide: None }
    }

    /// The marks and the figures from the back to the front, each where it is now.
    pub fn figures(&self) -> impl Iterator<Item = (&'a Figure, Body)> {
        self.scene.drawn().map(|figure| (figure, self.body_of(figure)))
    }

    fn body_of(&self, figure: &Figure) -> Body {
        let to = figure.body;
        let Some((from, share)) = self.glide.and_then(|(from, share)| Some((from.get(&figure.id)?, share)))
        else {
            return to;
        };
        let board = self.scene.board;
        // One that wrapped round went against its velocity, by most of the board.
        let wrapped =
            |moved: f64, speed: f64, size: i64| moved * speed < 0.0 && moved.abs() > size as f64 / 2.0;
        let from =
            match wrapped(to.x - from.x, to.dx, board.width) || wrapped(to.y - from.y, to.dy, board.height) {
                true => Body { x: to.x - to.dx, y: to.y - to.dy, ..to },
                false => *from,
            };
        let between = |from: f64, to: f64| from + (to - from) * share;
        Body {
            x: between(from.x, to.x),
            y: between(from.y, to.y),
            radius: between(from.radius, to.radius),
            ..to
        }
    }
}

/// The cell of the oldest figure that has moved or is new.
fn first_change(old: &Scene, new: &Scene) -> Option<Cell> {
    let earlier = |id| {
        old.figures
            .binary_search_by_key(&id, |figure| figure.id)
            .ok()
            .map(|index| old.figures[index].body.cell())
    };
    new.figures
        .iter()
        .find(|figure| earlier(figure.id) != Some(figure.body.cell()))
        .map(|figure| figure.body.cell())
}

impl Beat {
    fn to(scene: Rc<Scene>, cues: Cues, seconds: f64) -> Self {
        Self { scene, flight: None, cues, seconds }
    }
}

impl Show {
    pub fn new(scene: Scene) -> Self {
        let action = scene.figures.first().map_or((0, 0), |figure| figure.body.cell());
        let current = Beat::to(Rc::new(scene), Cues::default(), 0.0);
        Self {
            current,
            started: 0.0,
            from: FxHashMap::default(),
            in_story: false,
            waiting: VecDeque::new(),
            sparks: Vec::new(),
            sounds: Vec::new(),
            action,
        }
    }

    /// The scene that the animations end on, which is the run's present.
    pub fn latest(&self) -> &Scene {
        &self.waiting.back().unwrap_or(&self.current).scene
    }

    pub fn is_telling_story(&self, now: f64) -> bool {
        !self.waiting.is_empty() || (self.in_story && now < self.started + self.current.seconds)
    }

    pub fn is_moving(&self, now: f64) -> bool {
        !self.waiting.is_empty() || now < self.started + self.current.seconds || !self.sparks.is_empty()
    }

    /// Jumps to the end. The last sparks still show, since they say what happened.
    pub fn skip(&mut self, now: f64) {
        while let Some(beat) = self.waiting.pop_front() {
            self.sparks.clear();
            self.sounds.clear();
            self.begin(beat, now);
        }
        self.current.seconds = 0.0;
    }

    /// The sounds that have started since this was last asked.
    pub fn take_sounds(&mut self) -> Vec<Sound> {
        std::mem::take(&mut self.sounds)
    }

    fn cue(&mut self, cues: Cues, at: f64) {
        self.sparks.extend(cues.sparks.into_iter().map(|spark| (at, spark)));
        for sound in cues.sounds {
            if self.sounds.len() < SOUNDS_AT_ONCE && !self.sounds.contains(&sound) {
                self.sounds.push(sound);
            }
        }
    }

    fn begin(&mut self, mut beat: Beat, at: f64) {
        self.from.clear();
        self.from.extend(self.current.scene.figures.iter().map(|figure| (figure.id, figure.body)));
        self.cue(std::mem::take(&mut beat.cues), at);
        let moves = |figure: &Figure| self.from.get(&figure.id).is_some_and(|from| *from != figure.body);
        if self.waiting.is_empty() && beat.flight.is_none() && !beat.scene.figures.iter().any(moves) {
            beat.seconds = 0.0;
        }
        (self.current, self.started) = (beat, at);
    }

    /// Adds the step that the sim has just taken.
    pub fn follow(&mut self, sim: &Sim, step: &Step, now: f64) {
        let effects = sim.output().effects.clone();
        let is_story =
            effects.iter().any(|effect| matches!(effect, Effect::Picture(_) | Effect::Flight { .. }));
        let tick_seconds = sim.rules().ticks_per_second.map(|rate| 1.0 / f64::from(rate));
        if is_story || tick_seconds.is_none() {
            self.skip(now);
        }
        let (mut beats, mut cues) = self.story(sim, effects);
        let scene = Rc::new(sim.scene());
        if self.latest().status == Status::Playing {
            cues.sounds.extend(fanfare(scene.status, &cues.sounds));
        }
        self.action = first_change(self.latest(), &scene).unwrap_or(self.action);
        match tick_seconds.filter(|_| !is_story) {
            None => {
                beats.push_back(Beat::to(scene, cues, GLIDE_SECONDS));
                let total: f64 = beats.iter().map(|beat| beat.seconds).sum();
                beats.iter_mut().for_each(|beat| beat.seconds *= (LONGEST_STORY / total).min(1.0));
                (self.waiting, self.in_story, self.started) = (beats, true, now);
            }
            Some(seconds) if *step == Step::Tick && !self.is_telling_story(now) => {
                self.in_story = false;
                self.begin(Beat::to(scene, cues, seconds), now);
            }
            // The motion on screen goes on, towards the new scene.
            Some(_) => {
                self.waiting.back_mut().unwrap_or(&mut self.current).scene = scene;
                self.cue(cues, now);
            }
        }
        self.advance(now);
    }

    /// The beats before a step's last scene, and the cues that go with that scene.
    fn story(&self, sim: &Sim, effects: Vec<Effect>) -> (VecDeque<Beat>, Cues) {
        let (mut beats, mut cues) = (VecDeque::<Beat>::new(), Cues::default());
        for effect in effects {
            match effect {
                Effect::Picture(world) => {
                    beats.push_back(Beat::to(
                        Rc::new(sim.visiting(&world, Sim::scene)),
                        std::mem::take(&mut cues),
                        GLIDE_SECONDS,
                    ));
                }
                Effect::Flight { kind, path } => {
                    let length: f64 = path
                        .windows(2)
                        .map(|leg| libm::hypot(leg[1].0 - leg[0].0, leg[1].1 - leg[0].1))
                        .sum();
                    let board = sim.world().board();
                    let seconds = if path.len() == 1 {
                        LOB_SECONDS
                    } else {
                        (0.2 + 0.25 * length / board.width.max(board.height) as f64).min(1.0)
                    };
                    let flight = Some(Flight { look: sim.catalog().scripts[kind].look.clone(), path });
                    beats.push_back(Beat {
                        scene: beats.back().unwrap_or(&self.current).scene.clone(),
                        flight,
                        cues: Cues { sparks: Vec::new(), sounds: std::mem::take(&mut cues.sounds) },
                        seconds,
                    });
                }
                Effect::Sound(sound) => cues.sounds.push(sound),
                Effect::Burst { x, y, color } => cues.sparks.push(Spark { x, y, color, text: None }),
                Effect::Text { x, y, text, color } => {
                    let same_place =
                        |spark: &&mut Spark| (spark.x, spark.y) == (x, y) && spark.text.is_some();
                    match cues
                        .sparks
                        .iter_mut()
                        .rev()
                        .take(64)
                        .find(same_place)
                        .and_then(|spark| spark.text.as_mut())
                    {
                        Some(earlier) => earlier.push_str(&format!(" {text}")),
                        None => cues.sparks.push(Spark { x, y, color, text: Some(text) }),
                    }
                }
            }
        }
        (beats, cues)
    }

    pub fn advance(&mut self, now: f64) {
        while now >= self.started + self.current.seconds
            && let Some(beat) = self.waiting.pop_front()
        {
            self.begin(beat, self.started + self.current.seconds);
        }
        self.sparks.retain(|(born, _)| now < born + SPARK_SECONDS);
    }

    pub fn picture(&self, now: f64) -> Picture<'_> {
        let share = (now - self.started) / self.current.seconds;
        let share = Some(share).filter(|share| (0.0..1.0).contains(share));
        let eased = |share: f64| if self.in_story { share * share * (3.0 - 2.0 * share) } else { share };
        Picture {
            scene: &self.current.scene,
            flight: self.current.flight.as_ref().zip(share),
            sparks: self
                .sparks
                .iter()
                .map(|(born, spark)| (spark, ((now - born) / SPARK_SECONDS).clamp(0.0, 1.0)))
                .collect(),
            glide: share.map(|share| (&self.from, eased(share))),
        }
    }
}
