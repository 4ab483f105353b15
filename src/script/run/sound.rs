//! Sounds, as notes for a front end to synthesise.

use std::borrow::Cow;
use std::sync::LazyLock;

use serde::Serialize;

use crate::base::text::suggest;
use crate::base::{Outcome, Problem, limits};
use crate::world::{Status, Value};

#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Note {
    pub voice: &'static str,
    /// The pitch slides from one to the other, in hertz. 0 is a rest.
    pub from: f64,
    pub to: f64,
    pub seconds: f64,
}

/// Notes that play one after another.
pub type Sound = Cow<'static, [Note]>;

const VOICES: [&str; 5] = ["square", "sine", "triangle", "saw", "noise"];
const NOTE_SECONDS: f64 = 0.15;

/// A sound that lasts longer than this is a tune.
const TUNE_SECONDS: f64 = 0.5;

/// The pitches that a note slides between, and its seconds.
type Slide = (f64, f64, f64);

#[rustfmt::skip]
const NAMED: [(&str, &str, &[Slide]); 12] = [
    ("click", "triangle", &[(1100.0, 700.0, 0.035)]),
    ("pop", "sine", &[(380.0, 1150.0, 0.08)]),
    ("hit", "square", &[(260.0, 70.0, 0.11)]),
    ("bounce", "triangle", &[(300.0, 520.0, 0.07)]),
    ("shoot", "saw", &[(1200.0, 220.0, 0.11)]),
    ("launch", "noise", &[(500.0, 3500.0, 0.3)]),
    ("jump", "square", &[(220.0, 660.0, 0.16)]),
    ("coin", "square", &[(988.0, 988.0, 0.06), (1319.0, 1319.0, 0.2)]),
    ("power", "triangle", &[(392.0, 523.0, 0.07), (523.0, 784.0, 0.07), (784.0, 1568.0, 0.2)]),
    ("boom", "noise", &[(1400.0, 60.0, 0.5)]),
    ("win", "triangle", &[(523.0, 523.0, 0.11), (659.0, 659.0, 0.11), (784.0, 784.0, 0.11), (1047.0, 1047.0, 0.45)]),
    ("lose", "triangle", &[(392.0, 392.0, 0.18), (330.0, 330.0, 0.18), (262.0, 196.0, 0.55)]),
];

/// The sound of exactly this name, with less work than `read` takes.
pub fn named(name: &[u8]) -> Option<Sound> {
    static NOTES: LazyLock<[Vec<Note>; NAMED.len()]> =
        LazyLock::new(|| NAMED.map(|(_, voice, slides)| notes(voice, slides)));
    Some(Cow::Borrowed(&NOTES[NAMED.iter().position(|named| named.0.as_bytes() == name)?]))
}

fn notes(voice: &'static str, slides: &[Slide]) -> Vec<Note> {
    slides.iter().map(|&(from, to, seconds)| Note { voice, from, to, seconds }).collect()
}

/// Reads a sound's name, or an array of notes.
pub fn read(sound: &Value, voice: Option<&str>) -> Outcome<Sound> {
    let (own_voice, slides) = match sound {
        Value::Array(notes) if notes.len() > limits::SOUND_NOTES => {
            return Err(Problem::script(format!(
                "this sound is past the limit of {} notes",
                limits::SOUND_NOTES
            )));
        }
        Value::Array(notes) => (VOICES[0], notes.iter().map(note).collect::<Outcome<_>>()?),
        _ => {
            let name = sound.label();
            let named = NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(&name)).ok_or_else(|| {
                Problem::script(format!("there is no sound `{name}`")).fix(match pitch(sound) {
                    Some(_) => format!("notes go in an array: `sound([{sound}])`"),
                    None => suggest(&name, NAMED.iter().map(|named| named.0)),
                })
            })?;
            (named.1, named.2.to_vec())
        }
    };
    let wanted = voice.unwrap_or(own_voice);
    let voice = VOICES.into_iter().find(|voice| voice.eq_ignore_ascii_case(wanted)).ok_or_else(|| {
        Problem::script(format!("there is no voice `{wanted}`")).fix(suggest(wanted, VOICES))
    })?;
    Ok(notes(voice, &slides).into())
}

/// What is played when a game ends, unless the game plays a tune of its own.
pub fn fanfare(status: Status, playing: &[Sound]) -> Option<Sound> {
    let name = match status {
        Status::Playing => return None,
        Status::Won => "win",
        Status::Lost => "lose",
    };
    let is_tune = |sound: &Sound| sound.iter().map(|note| note.seconds).sum::<f64>() > TUNE_SECONDS;
    read(&name.into(), None).ok().filter(|_| !playing.iter().any(is_tune))
}

fn note(item: &Value) -> Outcome<Slide> {
    let (name, seconds) = match item {
        Value::Array(pair) if pair.len() == 2 => (&pair[0], pair[1].number()),
        _ => (item, Some(NOTE_SECONDS)),
    };
    let hertz = pitch(name).ok_or_else(|| {
        Problem::script(format!("{name} is not a note"))
            .fix("write \"C4\", \"F#5\" or \"Bb3\", \"-\" for a rest, or from 20 to 20000 hertz")
    })?;
    let most = limits::NOTE_SECONDS;
    let seconds = seconds.filter(|seconds| *seconds > 0.0 && *seconds <= most as f64).ok_or_else(|| {
        Problem::script(format!("a note must last more than 0 seconds, up to the limit of {most}"))
            .fix("write, for example, [\"C4\", 0.5]")
    })?;
    Ok((hertz, hertz, seconds))
}

fn pitch(note: &Value) -> Option<f64> {
    let Some(name) = note.text() else {
        return note.number().filter(|hertz| (20.0..=20_000.0).contains(hertz));
    };
    let (letter, shift, octave) = match *name.as_bytes() {
        [b'-'] => return Some(0.0),
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let step = [9, 11, 0, 2, 4, 5, 7].get(usize::from(letter.to_ascii_uppercase().checked_sub(b'A')?))?;
    let above_a4 = char::from(octave).to_digit(9)? as i32 * 12 + step + shift - 57;
    Some(440.0 * libm::exp2(f64::from(above_a4) / 12.0))
}
