//! Works out which keys are being held, so that their commands repeat on each tick.
//!
//! Some terminals report releases. Most report only repeats, and only of the last key pressed. There
//! a key that was repeating is taken to stay down for as long as a later key is down too.

/// The longest gap between a keyboard's repeats, in seconds.
const REPEAT_GAP: f64 = 0.14;
/// Presses closer than this were sent together, and are no repeats.
const BURST_GAP: f64 = 0.006;
/// The longest wait before a keyboard starts repeating.
const REPEAT_DELAY: f64 = 0.7;
/// A press shorter than this is a tap, which acts once.
const TAP: f64 = 0.15;
const OPPOSITES: [[&str; 2]; 4] = [["left", "right"], ["up", "down"], ["a", "d"], ["w", "s"]];

struct Key {
    name: String,
    pressed: f64,
    last_seen: f64,
    is_repeating: bool,
    /// Its repeats were cut short by a later key.
    is_masked: bool,
}

#[derive(Default)]
pub struct Held {
    /// In the order pressed.
    keys: Vec<Key>,
    reports_releases: bool,
}

impl Held {
    /// Notes a press or a repeat. Returns true for a new press, which should act at once.
    pub fn press(&mut self, name: &str, now: f64) -> bool {
        self.expire(now);
        if let Some(key) = self.keys.iter_mut().find(|key| key.name == name && !key.is_masked) {
            let gap = now - std::mem::replace(&mut key.last_seen, now);
            if self.reports_releases || (gap <= REPEAT_GAP && (gap >= BURST_GAP || key.is_repeating)) {
                key.is_repeating = true;
                return false;
            }
        }
        if !self.reports_releases {
            let is_opposed =
                |other: &str| OPPOSITES.iter().any(|pair| pair.contains(&name) && pair.contains(&other));
            self.keys.retain(|key| key.is_repeating && key.name != name && !is_opposed(&key.name));
            self.keys.iter_mut().for_each(|key| key.is_masked = true);
        }
        self.keys.push(Key {
            name: name.to_string(),
            pressed: now,
            last_seen: now,
            is_repeating: false,
            is_masked: false,
        });
        true
    }

    pub fn release(&mut self, name: &str) {
        if !std::mem::replace(&mut self.reports_releases, true) {
            self.keys.retain(|key| !key.is_masked);
        }
        self.keys.retain(|key| key.name != name);
    }

    pub fn clear(&mut self) {
        self.keys.clear();
    }

    fn expire(&mut self, now: f64) {
        let is_up =
            |key: &Key| now - key.last_seen > if key.is_repeating { REPEAT_GAP } else { REPEAT_DELAY };
        if !self.reports_releases && self.keys.last().is_some_and(is_up) {
            self.keys.clear();
        }
    }

    /// The keys that count as held now.
    pub fn down(&mut self, now: f64) -> Vec<String> {
        self.expire(now);
        let is_held =
            |key: &&Key| if self.reports_releases { now - key.pressed >= TAP } else { key.is_repeating };
        self.keys.iter().filter(is_held).map(|key| key.name.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses a key as a terminal with no releases would send it, and returns when it ended.
    fn hold(held: &mut Held, name: &str, from: f64) -> f64 {
        assert!(held.press(name, from));
        for repeat in 0..10 {
            held.press(name, from + 0.5 + f64::from(repeat) * 0.03);
        }
        from + 0.77
    }

    #[test]
    fn a_tap_acts_once() {
        let mut held = Held::default();
        assert!(held.press("left", 0.0));
        assert!(held.down(0.3).is_empty());
        assert!(held.press("left", 0.3));
    }

    #[test]
    fn a_turn_goes_on_while_fire_hides_its_repeats() {
        let mut held = Held::default();
        let now = hold(&mut held, "left", 0.0);
        let now = hold(&mut held, "space", now);
        assert_eq!(held.down(now), ["left", "space"]);
        assert!(held.down(now + 0.2).is_empty());
    }

    #[test]
    fn the_opposite_key_ends_a_turn() {
        let mut held = Held::default();
        let now = hold(&mut held, "left", 0.0);
        let now = hold(&mut held, "right", now);
        assert_eq!(held.down(now), ["right"]);
    }

    #[test]
    fn with_releases_a_key_is_down_until_it_is_let_go() {
        let mut held = Held::default();
        held.release("enter");
        assert!(held.press("left", 0.0) && held.press("space", 0.0));
        assert!(held.down(0.1).is_empty());
        held.release("space");
        assert_eq!(held.down(5.0), ["left"]);
    }
}
