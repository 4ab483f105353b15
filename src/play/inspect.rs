//! Picks an entity, and shows its fields and what has changed them.

use super::Key;
use crate::picture::{Panel, Tone};
use crate::sim::Timeline;
use crate::study::why::{self, History};
use crate::world::{Body, Cell, EntityId, World};

const LINES_SHOWN: usize = 6;

#[derive(Default)]
pub struct Inspector {
    id: EntityId,
    history: Option<Result<History, String>>,
    /// Lines scrolled back from the latest.
    back: usize,
    /// Whether a digit adds to the id, or starts a new one.
    is_typing: bool,
}

impl Inspector {
    pub fn new(timeline: &Timeline, cursor: Cell) -> Self {
        let mut inspector = Self::default();
        let board = timeline.sim().world().board();
        let start = if board.has_cells() { cursor } else { (board.width / 2, board.height / 2) };
        inspector.pick_near((start.0 as f64, start.1 as f64), timeline);
        inspector
    }

    pub fn chosen(&self) -> Option<EntityId> {
        (self.id > 0).then_some(self.id)
    }

    fn body(&self, world: &World) -> Option<Body> {
        world.find(self.id, 0).map(|slot| *world.body(slot))
    }

    pub fn cell(&self, world: &World) -> Option<Cell> {
        self.body(world).map(|body| body.cell())
    }

    pub fn refresh(&mut self, timeline: &Timeline) {
        let history = |id| why::history(timeline, id).map_err(|problem| problem.brief());
        (self.history, self.back) = (self.chosen().map(history), 0);
    }

    fn pick(&mut self, timeline: &Timeline, found: Option<EntityId>) {
        self.id = found.unwrap_or(self.id);
        self.refresh(timeline);
    }

    pub fn pick_near(&mut self, point: (f64, f64), timeline: &Timeline) {
        self.is_typing = false;
        let found = why::entity_near(&timeline.sim().world(), point);
        self.pick(timeline, found);
    }

    /// Returns whether it had a use for the key.
    pub fn key(&mut self, key: Key, timeline: &Timeline) -> bool {
        let was_typing = std::mem::take(&mut self.is_typing);
        let newest = timeline.sim().world().newest_id().max(1);
        let from = self.body(&timeline.sim().world());
        match (key, key.direction()) {
            (_, Some((dx, dy))) => {
                let found = why::cheapest(&timeline.sim().world(), &|body| {
                    let Some(from) = from else { return Some(0.0) };
                    let (x, y) = (body.x - from.x, body.y - from.y);
                    let ahead = x * dx as f64 + y * dy as f64;
                    (ahead > 0.0).then(|| ahead + 2.0 * (x * dy as f64 - y * dx as f64).abs())
                });
                self.pick(timeline, found)
            }
            (Key::PageUp, _) => {
                let lines = self.history.iter().flatten().map(|history| history.changes.len()).sum::<usize>();
                self.back = (self.back + LINES_SHOWN).min(lines.saturating_sub(LINES_SHOWN));
            }
            (Key::PageDown, _) => self.back = self.back.saturating_sub(LINES_SHOWN),
            (Key::Tab | Key::BackTab, _) => {
                self.id =
                    (self.id.min(newest) + if key == Key::Tab { 0 } else { 2 * newest - 2 }) % newest + 1;
                self.refresh(timeline);
            }
            (Key::Char(digit @ '0'..='9'), _) => {
                let digit = u64::from(digit as u8 - b'0');
                self.id = Some(self.id * 10 + digit)
                    .filter(|longer| was_typing && *longer <= newest)
                    .unwrap_or(digit);
                self.is_typing = true;
                self.refresh(timeline);
            }
            _ => return false,
        }
        true
    }

    pub fn panel(&self) -> Panel {
        let (title, lines) = match &self.history {
            Some(Ok(history)) => {
                let changes = history.lines();
                let end = changes.len().saturating_sub(self.back);
                (
                    history.heading(),
                    [&[history.fields_line()], &changes[end.saturating_sub(LINES_SHOWN)..end]].concat(),
                )
            }
            Some(Err(message)) => ("Why".to_string(), vec![message.clone()]),
            None => (
                "Why".to_string(),
                vec!["Nothing is on the board. Tab goes through the entities that have gone.".to_string()],
            ),
        };
        Panel { title, lines, tone: Tone::Notice }
    }
}
