//! The playing loop: it gives a live game the terminal's input, the time and saved files, and draws it.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use super::cells::{self, Canvas, Hotspots};
use super::files::{Opened, Whereabouts, chance};
use super::{Tty, events};
use crate::base::{Problem, limits};
use crate::content::Request;
use crate::disk::POLL_EVERY;
use crate::play::{Player, Thinking, Wish};
use crate::study::solve::{self, Progress, Start};
use crate::world::Status;

const FRAME_SECONDS: f64 = 1.0 / 40.0;

struct Live {
    player: Player,
    home: Option<Whereabouts>,
    keeps_seed: bool,
    /// The level after this one, once it has been looked for.
    next_level: Option<Option<Request>>,
}

/// Plays until the player leaves, and returns the warnings that are still untold.
pub fn play(opened: Opened, tty: &mut Tty) -> Vec<Problem> {
    let clock = Instant::now();
    let now = || clock.elapsed().as_secs_f64();
    let Opened { session, home, keeps_seed } = opened;
    let mut live = Live { player: Player::new(session, now()), home, keeps_seed, next_level: None };
    live.player.think = on_a_thread;
    if !keeps_seed {
        live.player.vary_seeds(chance());
    }
    let (mut next_poll, mut next_frame, mut is_stale) = (0.0, 0.0, true);
    let mut hotspots = Hotspots::default();
    while tty.ending.is_none() && live.player.wish != Some(Wish::Leave) {
        if now() >= next_poll {
            next_poll = now() + POLL_EVERY.as_secs_f64();
            live.poll();
        }
        is_stale |= live.player.update(now());
        live.move_on();
        if is_stale && now() >= next_frame {
            (next_frame, is_stale) = (now() + FRAME_SECONDS, false);
            let mut canvas = tty.canvas();
            hotspots = live.draw(&mut canvas);
            tty.show(canvas);
        }
        let update =
            live.player.next_update().map(|due| due.max(next_frame).max(now() + FRAME_SECONDS / 4.0));
        let deadlines = [is_stale.then_some(next_frame), update, live.player.next_tick()];
        let deadline = deadlines.into_iter().flatten().fold(next_poll, f64::min);
        let mut wait = Duration::from_secs_f64((deadline - now()).max(0.0));
        // Everything that is waiting is taken in, so that input never falls behind a slow game.
        while let Some(event) = tty.next(std::mem::take(&mut wait)) {
            if let Some(input) = events::input_of(event, &hotspots, live.player.is_reading()) {
                live.player.input(input, now());
            }
            live.move_on();
            is_stale = true;
            if live.player.wish.is_some() || now() > deadline + FRAME_SECONDS {
                break;
            }
        }
    }
    live.remember();
    live.player.session.finish()
}

impl Live {
    fn draw(&self, canvas: &mut Canvas) -> Hotspots {
        if let Some(stepper) = self.player.stepper() {
            cells::draw_stepper(canvas, stepper);
            return Hotspots::default();
        }
        let hud = self.player.hud(canvas.area.width as usize);
        cells::draw(canvas, &self.player.picture(), &hud)
    }

    fn remember(&mut self) {
        self.home.iter_mut().for_each(|home| home.remember(&mut self.player.session));
    }

    fn poll(&mut self) {
        self.player.session.flush();
        if self.player.session.sim().status() != Status::Playing {
            self.remember();
        }
        if let Some((program, problems)) =
            self.home.as_mut().and_then(|home| home.poll(self.player.session.program()))
        {
            self.player.reload(program, problems);
            self.next_level = None;
        }
    }

    /// Offers the next level after a win, and goes there when asked to.
    fn move_on(&mut self) {
        let session = &self.player.session;
        let Some(home) = self.home.as_ref().filter(|_| session.sim().status() == Status::Won) else { return };
        let next = self.next_level.get_or_insert_with(|| home.next_level(session.program()));
        self.player.next_level = next.as_ref().map(|next| next.level.clone());
        if self.player.wish.take_if(|wish| *wish == Wish::NextLevel).is_some()
            && let Some(request) = self.next_level.take().flatten()
        {
            self.remember();
            // A file named with `--record` keeps the run that it has.
            let opened = Opened::start_with(request, self.player.next_seed(), self.keeps_seed, None);
            let session = opened.map(|opened| {
                self.home = opened.home;
                opened.session
            });
            let untold = self.player.go_to(session).map(|mut left| left.finish());
            self.player.session.notices.extend(untold.into_iter().flatten());
        }
    }
}

/// Searches with every core, and leaves this thread free to draw.
fn on_a_thread(start: Start) -> Thinking {
    struct Cancelling(Arc<Progress>);
    impl Drop for Cancelling {
        fn drop(&mut self) {
            self.0.cancelled.store(true, Ordering::Relaxed);
        }
    }
    let progress = Arc::new(Progress::default());
    let cancelling = Cancelling(progress.clone());
    let thread = std::thread::Builder::new().stack_size(limits::THREAD_STACK);
    let mut search = Some(thread.spawn(move || solve::hint(&start, &progress)));
    Box::new(move || {
        let _kept = &cancelling;
        let ended =
            search.take_if(|search| search.as_ref().ok().is_none_or(|search| search.is_finished()))?;
        let hint = ended.ok().and_then(|search| search.join().ok());
        Some(hint.unwrap_or_else(|| Err(Problem::refused("the search for a hint could not go on"))))
    })
}
