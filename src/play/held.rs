//! Works out which keys are being held, so that their commands repeat on each tick.
//!
//! Browsers and some terminals report releases. Most terminals report only repeats, and only of the
//! last key pressed. Both accounts are kept, since which one holds shows only at the first release.

/// The longest gap between a keyboard's repeats, in seconds.
const REPEAT_GAP: f64 = 0.14;
/// Presses closer than this were sent together, and are no repeats.
const BURST_GAP: f64 = 0.006;
/// The longest wait before a keyboard starts repeating.
const REPEAT_DELAY: f64 = 0.7;
/// A press shorter than this is a tap, which acts once.
const TAP: f64 = 0.15;
const OPPOSITES: [[&str; 2]; 4] = [["left", "right"], ["up", "down"], ["a", "d"], ["w", "s"]];
/// The kitty keyboard protocol reports the release of every key but these.
const SILENT_KEYS: [&str; 3] = ["enter", "tab", "backspace"];

/// The keys whose releases are known to be reported.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Releases {
    #[default]
    None,
    Most,
    All,
}

#[derive(Default)]
pub struct Held {
    /// The keys whose release has not come, each with the time of its press.
    unreleased: Vec<(String, f64)>,
    repeats: Repeats,
    releases: Releases,
}

impl Held {
    pub fn expect_all_releases(&mut self) {
        self.releases = Releases::All;
    }

    fn reports_release_of(&self, name: &str) -> bool {
        self.releases >= if SILENT_KEYS.contains(&name) { Releases::All } else { Releases::Most }
    }

    /// Notes a press or a repeat. Returns true for a new press, which should act at once.
    pub fn press(&mut self, name: &str, now: f64) -> bool {
        let is_new = self.unreleased.iter().all(|key| key.0 != name);
        self.unreleased.extend(is_new.then(|| (name.to_string(), now)));
        let seems_new = self.repeats.press(name, now);
        if self.reports_release_of(name) { is_new } else { seems_new }
    }

    pub fn release(&mut self, name: &str) {
        let shown = if SILENT_KEYS.contains(&name) { Releases::All } else { Releases::Most };
        self.releases = self.releases.max(shown);
        self.unreleased.retain(|key| key.0 != name);
        self.repeats.0.retain(|key| key.name != name);
    }

    pub fn clear(&mut self) {
        self.unreleased.clear();
        self.repeats.0.clear();
    }

    /// The keys that count as held now.
    pub fn down(&mut self, now: f64) -> Vec<String> {
        self.repeats.expire(now);
        let known =
            self.unreleased.iter().filter(|key| self.reports_release_of(&key.0) && now - key.1 >= TAP);
        let guessed =
            self.repeats.0.iter().filter(|key| !self.reports_release_of(&key.name) && key.is_repeating);
        known.map(|key| key.0.clone()).chain(guessed.map(|key| key.name.clone())).collect()
    }
}

struct Pressed {
    name: String,
    last_seen: f64,
    is_repeating: bool,
    /// Its repeats were cut short by a later key.
    is_masked: bool,
}

/// Keys in the order pressed. One that was repeating stays down for as long as a later one does.
#[derive(Default)]
struct Repeats(Vec<Pressed>);

impl Repeats {
    fn press(&mut self, name: &str, now: f64) -> bool {
        self.expire(now);
        if let Some(key) = self.0.iter_mut().find(|key| key.name == name && !key.is_masked) {
            let gap = now - std::mem::replace(&mut key.last_seen, now);
            if gap <= REPEAT_GAP && (gap >= BURST_GAP || key.is_repeating) {
                key.is_repeating = true;
                return false;
            }
        }
        let is_opposed =
            |other: &str| OPPOSITES.iter().any(|pair| pair.contains(&name) && pair.contains(&other));
        self.0.retain(|key| key.is_repeating && key.name != name && !is_opposed(&key.name));
        self.0.iter_mut().for_each(|key| key.is_masked = true);
        self.0.push(Pressed {
            name: name.to_string(),
            last_seen: now,
            is_repeating: false,
            is_masked: false,
        });
        true
    }

    fn expire(&mut self, now: f64) {
        let is_up =
            |key: &Pressed| now - key.last_seen > if key.is_repeating { REPEAT_GAP } else { REPEAT_DELAY };
        if self.0.last().is_some_and(is_up) {
            self.0.clear();
        }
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

    #[test]
    fn a_key_whose_release_is_never_reported_is_judged_by_its_repeats() {
        for name in SILENT_KEYS {
            let mut held = Held::default();
            held.release("left");
            assert!(held.press(name, 0.0));
            assert!(held.down(0.3).is_empty());
            let now = hold(&mut held, name, 2.0);
            assert_eq!(held.down(now), [name]);
            assert!(held.down(now + 0.2).is_empty());
        }
    }

    #[test]
    fn the_first_release_leaves_other_keys_down() {
        for repeats in [false, true] {
            let mut held = Held::default();
            held.press("left", 0.0);
            let now = if repeats { hold(&mut held, "left", 0.3) } else { 0.2 };
            held.press("space", now);
            held.release("space");
            assert_eq!(held.down(now + 3.0), ["left"]);
        }
    }
}
