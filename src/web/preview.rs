//! Games that play by themselves, at random, for the first page.

use std::collections::BTreeMap;

use serde_json::{Value as Json, json};

use super::args::Args;
use crate::base::Outcome;
use crate::content::{Given, Request};
use crate::picture::Gallery;
use crate::play::{Action, Input, Key, Player, Session};
use crate::world::{Random, Status};

const TURN_SECONDS: f64 = 1.6;
const KEY_SECONDS: f64 = 0.5;
/// A run starts again after this long, so that its past stays small.
const RUN_SECONDS: f64 = 40.0;

/// A real-time game is first played this far, so that there is something to see.
const LEAD_SECONDS: u32 = 6;

#[derive(Default)]
pub struct Previews(BTreeMap<u64, Preview>);

struct Preview {
    player: Player,
    random: Random,
    started: f64,
    next_move: f64,
}

impl Previews {
    pub fn frame(&mut self, args: Args, gallery: &mut Gallery) -> Outcome<Json> {
        let (slot, now) = (args.whole("slot")?, args.number("now")?);
        let mut preview = match self.0.remove(&slot) {
            Some(preview) => preview,
            None => {
                let program = Request::new(args.text("level")?, Given::built_in()).load()?;
                let mut player = Player::new(Session::start(program, 1)?, now);
                player.expect_releases();
                player.vary_seeds(slot);
                lead_in(&mut player, now);
                Preview { player, random: Random::new(slot), started: now, next_move: now + KEY_SECONDS }
            }
        };
        if now >= preview.next_move && !preview.player.show.is_telling_story(now) {
            preview.make_move(now);
        }
        let player = &mut preview.player;
        let picture = player.update(now).then(|| {
            let hud = crate::picture::Hud { cursor: None, ..player.hud(100) };
            gallery.json(&player.picture(), &hud)
        });
        self.0.insert(slot, preview);
        Ok(picture.map_or(json!({}), |picture| json!({ "picture": picture })))
    }
}

fn lead_in(player: &mut Player, now: f64) {
    if let Some(rate) = player.session.sim().rules().ticks_per_second {
        player.input(Input::Act(Action::Console(format!("wait {}", rate * LEAD_SECONDS))), now);
    }
}

impl Preview {
    fn any<'a>(&mut self, items: &'a [String]) -> Option<&'a String> {
        items.get(self.random.whole(0, items.len().max(1) as i64 - 1) as usize)
    }

    fn make_move(&mut self, now: f64) {
        let sim = self.player.session.sim();
        let is_real_time = sim.rules().ticks_per_second.is_some();
        self.next_move = now + if is_real_time { KEY_SECONDS } else { TURN_SECONDS };
        if sim.status() != Status::Playing || now > self.started + RUN_SECONDS {
            self.started = now;
            self.player.input(Input::Act(Action::Restart), now);
            return lead_in(&mut self.player, now);
        }
        let commands = sim.legal_commands().ok().flatten().unwrap_or_default();
        let keys: Vec<String> = self
            .player
            .controls()
            .into_iter()
            .filter_map(|control| control.keys.into_iter().next())
            .collect();
        if let Some(command) = self.any(&commands) {
            self.player.input(Input::Act(Action::PointAt(command.clone())), now);
            self.player.input(Input::Act(Action::Console(command.clone())), now);
        } else if let Some(key) = self.any(&keys).and_then(|key| Key::named(key)) {
            self.player.input(Input::Blur, now);
            self.player.input(Input::Press(key), now);
        }
    }
}
