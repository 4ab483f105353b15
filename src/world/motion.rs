//! Moves every entity, and applies the board's edges.

use super::{Body, Edge, Slot, World};

impl World {
    /// Adds each entity's velocity to its position.
    pub fn move_all(&mut self) {
        self.forget_motion();
        if self.bodies.iter().all(|body| body.dx == 0.0 && body.dy == 0.0) {
            return;
        }
        self.cells.take();
        let moved = |body: &Body| Body { x: body.x + body.dx, y: body.y + body.dy, ..*body };
        // Moving into the journal's spare list, and swapping, saves a pass to copy the old bodies.
        let mut bodies = self.journal.spare_bodies();
        if self.population() == self.entities.len() {
            bodies.extend(self.bodies.iter().map(moved));
        } else {
            let all = self.bodies.iter().zip(&self.entities);
            bodies.extend(all.map(|(body, entity)| if entity.exists() { moved(body) } else { *body }));
        }
        self.journal.note_all_bodies(std::mem::replace(&mut self.bodies, bodies));
    }

    /// Drops what holds only until everything moves, or the step ends.
    #[inline]
    pub(super) fn forget_motion(&mut self) {
        self.nearby.get_mut().clear();
        if !self.stopped.is_empty() {
            self.stopped.clear();
        }
    }

    /// Wraps and bounces. Returns the entities that have left the board and should be removed.
    pub fn apply_edges(&mut self) -> Vec<Slot> {
        let board = self.board();
        let (width, height) = (board.width as f64, board.height as f64);
        // On a grid an entity is a point, and the last cell is the far wall.
        let (right, bottom) = if board.has_cells() { (width - 1.0, height - 1.0) } else { (width, height) };
        let mut leaving = Vec::new();
        let size = if board.has_cells() { 0.0 } else { 1.0 };
        // A box's size is not in its body, so where there are boxes every entity is looked at.
        let margin = if self.has_boxes() { f64::INFINITY } else { 0.0 };
        let is_at_edge = |body: &Body| {
            let reach = body.radius * size + margin;
            (body.x <= reach) | (body.x + reach >= right) | (body.y <= reach) | (body.y + reach >= bottom)
        };
        let mut next = 0;
        while let Some(skipped) = self.bodies[next..].iter().position(is_at_edge) {
            let slot = next + skipped;
            next = slot + 1;
            let (entity, old) = (&self.entities[slot], &self.bodies[slot]);
            if !entity.exists() {
                continue;
            }
            let [wide, high] = self.half_size(slot).unwrap_or([old.radius; 2]).map(|reach| reach * size);
            let body = match self.kinds[entity.kind].edge {
                Edge::Ignore => continue,
                Edge::Remove => {
                    if old.x + wide < 0.0
                        || old.x - wide > right
                        || old.y + high < 0.0
                        || old.y - high > bottom
                    {
                        leaving.push(slot);
                    }
                    continue;
                }
                Edge::Bounce => Body {
                    dx: bounce(old.x, old.dx, wide, right),
                    dy: bounce(old.y, old.dy, high, bottom),
                    ..*old
                },
                Edge::Wrap if board.has_cells() => {
                    Body { x: old.x.rem_euclid(width), y: old.y.rem_euclid(height), ..*old }
                }
                Edge::Wrap => {
                    Body { x: wrap(old.x, old.dx, wide, right), y: wrap(old.y, old.dy, high, bottom), ..*old }
                }
            };
            if body != *old {
                self.set_body(slot, body);
            }
        }
        leaving
    }
}

/// The speed along one axis after meeting a wall.
fn bounce(at: f64, speed: f64, radius: f64, wall: f64) -> f64 {
    let into_wall = (speed < 0.0 && at - radius <= 0.0) || (speed > 0.0 && at + radius >= wall);
    if into_wall { -speed } else { speed }
}

/// The position along one axis after passing the edge that it is heading for.
fn wrap(at: f64, speed: f64, radius: f64, wall: f64) -> f64 {
    if speed > 0.0 && at - radius > wall {
        at - (wall + 2.0 * radius)
    } else if speed < 0.0 && at + radius < 0.0 {
        at + (wall + 2.0 * radius)
    } else {
        at
    }
}
