//! Scripts as students' tests meet them: with no test to call, and all alike from outside, so that
//! a test can tell one from another only by what it does.

use std::collections::{BTreeMap, BTreeSet};

use super::anatomy::Anatomy;
use super::parts::{self, Part, Sort};
use super::starter::BEHAVIOUR;
use crate::base::text::words;
use crate::grade::assignment::Texts;
use crate::grade::exercise::{Exercise, is_test_file};
use crate::script::GAME;
use crate::world::Value;

/// Settings that change only how a kind is drawn.
const APPEARANCE: [&str; 5] = ["GLYPH", "COLOR", "BACKGROUND", "SPRITE", "SHAPE"];

impl Anatomy<'_> {
    /// Each file's code without its tests, their helpers or any comment between its parts.
    pub fn without_tests(&self) -> Texts {
        let material = self.test_material();
        let text = |name: &str| {
            let kept = self.find(&|index, part| {
                // Students' tests may use the helpers of a file of tests.
                let is_helper = is_test_file(name) && !part.is_test() && self.secret_of(index).is_none();
                self.file_of(index).name == name && (is_helper || !material.contains(&index))
            });
            kept.into_iter().map(|index| self.parts[index].ended() + "\n").collect()
        };
        self.files.iter().map(|file| (file.name.to_string(), text(file.name))).collect()
    }
}

/// One version of a file without its tests, and the settings that it works out.
pub struct Version {
    pub text: String,
    pub settings: BTreeMap<String, Value>,
}

/// A version with every function, setting and field that one of `all` has. The first of those is
/// the reference, whose appearance it takes.
pub fn padded(own: &Version, all: &[Version], exercise: &Exercise) -> String {
    let mut parts = parts::split(&own.text).list;
    parts.retain(|part| !(part.sort == Sort::Setting && APPEARANCE.contains(&part.name)));
    let shape = |part: &Part| (part.name.to_string(), part.sort == Sort::Function, part.params.len());
    let mut has: BTreeSet<_> = parts.iter().map(shape).collect();
    let mentioned: BTreeSet<&str> = words(&own.text).collect();
    let (mut before, mut after) = (String::new(), String::new());
    for other in all {
        for part in parts::split(&other.text).list.iter().filter(|part| has.insert(shape(part))) {
            let (name, is_new) = (part.name, !mentioned.contains(part.name));
            match (part.sort, other.settings.get(name)) {
                (Sort::Setting, Some(value)) if !BEHAVIOUR.contains(&name) => {
                    before += &format!("const {name} = {value};\n")
                }
                (Sort::Field, _) if !exercise.role_fields.iter().any(|field| field == name) => {
                    after += &format!("let {name} = 0;\n");
                }
                // An empty hook of a game's would take the place of what the host does without it.
                (Sort::Function, _) if exercise.is_hook(name) && is_new && exercise.kind != GAME => {
                    after += &format!("{} }}\n", part.head);
                }
                // A name that it uses for a verb must keep that meaning.
                (Sort::Function, _)
                    if !exercise.is_hook(name) && (is_new || parts.iter().any(|own| own.name == name)) =>
                {
                    after += &format!("{}\n", part.text);
                }
                _ => {}
            }
        }
    }
    [before, parts.iter().map(|part| part.ended() + "\n").collect(), after].concat()
}
