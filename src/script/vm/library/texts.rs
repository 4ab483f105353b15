//! The common functions of text.

use super::{Builtin, clamped};
use crate::script::Datum;
use crate::script::vm::operators::TEXT_PER_INSTRUCTION;
use crate::script::vm::{Machine, Raised};

impl Machine<'_> {
    pub(super) fn of_text(
        &mut self,
        builtin: Builtin,
        subject: &mut Datum,
        args: &mut [Datum],
    ) -> Raised<Option<Datum>> {
        let bytes = subject.bytes().map_or(0, <[u8]>::len);
        match (builtin, &*args) {
            (Builtin::IsEmpty, []) => return Ok(Some((bytes == 0).into())),
            (Builtin::SameText, []) => return Ok(Some(subject.clone())),
            (Builtin::Len, []) if self.is_ascii(subject)? => return Ok(Some(Datum::Int(bytes as i64))),
            (Builtin::SubString, [Datum::Int(start), most @ ..])
                if most.len() < 2 && self.is_ascii(subject)? =>
            {
                let Some(most) = most.first().map_or(Some(i64::MAX), Datum::whole) else { return Ok(None) };
                let rest = subject.text().map_or("", |text| &text[clamped(*start, bytes)..]);
                return Ok(Some(rest[..clamped(most.max(0), rest.len())].into()));
            }
            _ => {}
        }
        let (text, mut letter) = (subject.text().unwrap_or(""), [0; 4]);
        let part = match &*args {
            [Datum::Char(only)] => Some(&*only.encode_utf8(&mut letter)),
            [only] => only.text(),
            _ => None,
        };
        let (walk, meter) = (bytes / TEXT_PER_INSTRUCTION, &self.runtime.meter);
        let (result, cost): (Datum, usize) = match (builtin, part, args.len()) {
            (Builtin::Len, _, 0) => (Datum::Int(text.chars().count() as i64), walk),
            (Builtin::StartsWith, Some(part), _) => {
                (text.starts_with(part).into(), part.len() / TEXT_PER_INSTRUCTION)
            }
            (Builtin::EndsWith, Some(part), _) => {
                (text.ends_with(part).into(), part.len() / TEXT_PER_INSTRUCTION)
            }
            (Builtin::Contains | Builtin::IndexOf, Some(part), _)
                if builtin == Builtin::Contains || bytes > 0 =>
            {
                let found = if builtin == Builtin::Contains && bytes > 1024 && !text.contains(part) {
                    None
                } else {
                    text.find(part)
                };
                let index = || Datum::Int(found.map_or(-1, |at| text[..at].chars().count() as i64));
                let result = if builtin == Builtin::Contains { found.is_some().into() } else { index() };
                (result, found.unwrap_or(bytes) / TEXT_PER_INSTRUCTION)
            }
            (Builtin::ToUpper, _, 0) if text.is_ascii() => (text.to_ascii_uppercase().into(), walk),
            (Builtin::ToLower, _, 0) if text.is_ascii() => (text.to_ascii_lowercase().into(), walk),
            (Builtin::ToChars, _, 0) => {
                self.raise(meter.make_room(bytes * size_of::<Datum>()))?;
                (text.chars().map(Datum::Char).collect(), bytes / 2)
            }
            (Builtin::Split, Some(part), _) if !part.is_empty() => {
                if bytes > 64 * 1024 {
                    self.raise(meter.make_room(bytes + text.matches(part).count() * size_of::<Datum>()))?;
                }
                let pieces: Datum = match (part.chars().next(), part.len()) {
                    (Some(letter), 1) => text.split(letter).map(Datum::from).collect(),
                    _ => text.split(part).map(Datum::from).collect(),
                };
                let cost = walk + 2 * pieces.length().unwrap_or(0);
                (pieces, cost)
            }
            (Builtin::ParseInt, _, 0) => match text.parse() {
                Ok(number) => (Datum::Int(number), walk),
                Err(_) => return Ok(None),
            },
            (Builtin::Trim, _, 0) => {
                *subject = text.trim().into();
                (Datum::Nothing, walk)
            }
            _ => return Ok(None),
        };
        self.bill(cost).map(|()| Some(result))
    }
}
