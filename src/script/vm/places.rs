//! Reading, assigning and lending through any path of fields and items.
//!
//! As in Rhai, a field on the way is read, changed and written back, so `on_change` may run.

use std::rc::Rc;
use std::sync::Arc;

use rhai::{EvalAltResult, Position};

use super::fast::{self, Found};
use super::operators::{TEXT_PER_INSTRUCTION, with_numbers};
use super::step::mismatch;
use super::stored::Change;
use super::{Builtin, Machine, Raised, window};
use crate::script::compile::code::{Callee, Link, Op, Operator, Path, Reg, Site, Src, Step};
use crate::script::run::datum::Shared;
use crate::script::run::fields::{Field, Route};
use crate::script::{Datum, Subject};
use crate::world::Key;

/// Where the subject of a running method came from.
pub struct Opened {
    /// The variable at the root, if closures share it.
    shared: Option<Rc<Shared>>,
    origin: Origin,
}

enum Origin {
    /// Moved out of the variable's own arrays and maps.
    Variable,
    /// Read from the field at this link of this owner, which then held this value.
    Field(usize, Datum, Datum),
    /// A copy, which goes nowhere.
    Copy,
}

fn is_owner(value: &Datum) -> bool {
    matches!(value, Datum::Entity(..) | Datum::State(_))
}

pub fn data_race(text: String, at: Position) -> super::Error {
    EvalAltResult::ErrorDataRace(text, at).into()
}

impl Machine<'_> {
    pub(super) fn unshared(&self, variable: Datum) -> Raised<Datum> {
        match variable {
            Datum::Shared(shared) if shared.is_lent.get() => Err(data_race(String::new(), self.at())),
            Datum::Shared(shared) => self.raise(shared.get()),
            plain => Ok(plain),
        }
    }

    pub(super) fn index_of(&mut self, link: &Link) -> Option<Datum> {
        link.index(self.regs()).cloned()
    }

    /// The key of a map that a link names.
    pub(super) fn key_of(&mut self, link: &Link) -> Raised<Key> {
        match (&link.step, self.index_of(link).unwrap_or_default()) {
            (Step::Name(field, _), _) => Ok(field.key.clone()),
            (_, Datum::Short(short)) => Ok(Key::Short(short)),
            (_, Datum::Long(long)) => self.bill(long.len() / 32).map(|()| Key::Long(long)),
            (_, other) => Err(mismatch("string", &other, link.at)),
        }
    }

    fn offset_of(&mut self, link: &Link, length: usize) -> Raised<usize> {
        let index = self.index_of(link).unwrap_or_default();
        let index = index.whole().ok_or_else(|| mismatch("i64", &index, link.at))?;
        fast::offset(index, length)
            .ok_or_else(|| EvalAltResult::ErrorArrayBounds(length, index, link.at).into())
    }

    /// The field that a link names on an entity or a state, and where its errors point.
    fn field_of(&mut self, owner: &Datum, link: &Link) -> Option<(Field, Position)> {
        match &link.step {
            _ if !is_owner(owner) => None,
            Step::Name(field, _) if field.is_declared() => Some((field.clone(), link.at)),
            // Rhai gives every value a `tag`.
            Step::Name(field, _) => (field.name != "tag").then(|| (field.clone(), link.sign_at)),
            _ => Some((self.runtime.field(self.index_of(link)?.text()?), link.sign_at)),
        }
    }

    pub(super) fn read(&mut self, path: &Path) -> Raised<Datum> {
        let root = self.fetch(path.root);
        let root = self.unshared(root)?;
        path.links.iter().try_fold(root, |value, link| self.follow(&value, link))
    }

    fn follow(&mut self, from: &Datum, link: &Link) -> Raised<Datum> {
        let regs = window(&mut self.memory.stack, self.now.base);
        if let Some(found) = fast::follow(Found::Live(from), link, regs, &self.runtime.world.borrow()) {
            return Ok(found.datum());
        } else if let Some((field, at)) = self.field_of(from, link) {
            let value = self.runtime.subject_of(from).and_then(|subject| field.get(self.runtime, subject));
            return self.raise_at(value, at);
        } else if matches!(from, Datum::Map(_) | Datum::KeptMap(_)) {
            return Ok(fast::entry(Found::Live(from), &self.key_of(link)?)
                .map(Found::datum)
                .unwrap_or_default());
        }
        let found = match (&link.step, from.length(), self.index_of(link)) {
            (Step::Name(field, _), ..) => match Builtin::named(&field.name) {
                builtin @ (Builtin::Len | Builtin::IsEmpty) => {
                    self.builtin(builtin, &mut from.clone(), &mut [])?
                }
                _ => None,
            },
            (_, Some(length), _) => from.item(self.offset_of(link, length)?),
            (.., Some(Datum::Int(index))) => self.letter(from, index)?.map(Datum::Char),
            _ => None,
        };
        found.map_or_else(|| self.ask_link(from, link), Ok)
    }

    /// Whether every character of a text is one byte.
    pub(super) fn is_ascii(&mut self, text: &Datum) -> Raised<bool> {
        Ok(match text {
            Datum::Short(short) => short.bytes().is_ascii(),
            // Text moves when it changes while a weak pointer to it remains.
            Datum::Long(long) if std::ptr::eq(self.memory.ascii.as_ptr(), &**long) => true,
            Datum::Long(long) => {
                self.bill(long.len() / TEXT_PER_INSTRUCTION)?;
                long.is_ascii() && {
                    self.memory.ascii = Arc::downgrade(long);
                    true
                }
            }
            _ => false,
        })
    }

    fn letter(&mut self, text: &Datum, index: i64) -> Raised<Option<char>> {
        Ok(match (self.is_ascii(text)?, text.bytes()) {
            (true, Some(bytes)) => fast::offset(index, bytes.len()).map(|at| char::from(bytes[at])),
            _ => {
                let index = usize::try_from(index).ok().filter(|_| text.text().is_some());
                self.bill(index.unwrap_or(0).min(text.bytes().map_or(0, <[u8]>::len)) / 32)?;
                index.and_then(|index| text.text()?.chars().nth(index))
            }
        })
    }

    /// `entity.field = value` or `+=`, where a hook may have to run.
    #[inline(never)]
    pub(super) fn assign_field(&mut self, path: &Path, from: Src) -> Raised {
        let (runtime, link, mut value) = (self.runtime, &path.links[0], self.fetch(from));
        let subject = Found::Live(self.reg(path.root.reg)).subject(&runtime.world.borrow());
        let (Some(subject), Step::Name(field, _)) = (subject, &link.step) else {
            return self.assign(path, value);
        };
        let old = {
            let world = runtime.world.borrow();
            let place = link.places.get(subject.kind(&world)).copied().flatten();
            place.map(|place| Datum::from(&subject.fields(&world)[place.index]))
        };
        let updated = match (path.operator, old) {
            (None, Some(_)) => Some(value.take()),
            (Some(operator), Some(old)) => with_numbers(operator, &old, &value),
            (_, None) => None,
        };
        match updated {
            Some(updated) => self.set_field(subject, field, &updated, link.at),
            None => self.assign(path, value),
        }
    }

    pub(super) fn assign(&mut self, path: &Path, value: Datum) -> Raised {
        let (mut root, shared) = self.borrow_root(path)?;
        let outcome = self.assign_into(&mut root, &path.links, path.operator, value);
        self.return_root(path, root, shared.as_deref()).and(outcome)
    }

    /// Takes a variable's value, so that nothing else holds it while it changes.
    fn borrow_root(&mut self, path: &Path) -> Raised<(Datum, Option<Rc<Shared>>)> {
        match self.reg(path.root.reg) {
            Datum::Shared(shared) => match shared.clone() {
                shared if shared.is_lent.get() => Err(data_race(String::new(), self.at())),
                shared => Ok((self.raise(shared.take())?, Some(shared))),
            },
            plain if plain.is_plain() => Ok((plain.clone(), None)),
            held => Ok((held.take(), None)),
        }
    }

    fn return_root(&mut self, path: &Path, root: Datum, shared: Option<&Shared>) -> Raised {
        match shared {
            Some(shared) => return self.raise(shared.put(root)),
            None if path.root.is_last => {}
            None => self.reg(path.root.reg).set(root),
        }
        Ok(())
    }

    /// The last entity or state on the way, and the link that names its field.
    fn last_owner(&mut self, from: &Datum, links: &[Link]) -> Option<(usize, Datum)> {
        let (regs, world) = (window(&mut self.memory.stack, self.now.base), self.runtime.world.borrow());
        let (mut found, mut last) = (Some(Found::Live(from)), None);
        for (index, link) in links.iter().enumerate() {
            let Some(here) = found else { break };
            if matches!(here, Found::Live(owner) if is_owner(owner))
                || matches!(here, Found::Kept(crate::world::Value::Entity(_)))
            {
                last = Some((index, here));
            }
            if index + 1 < links.len() {
                found = fast::follow(here, link, regs, &world);
            }
        }
        last.map(|(index, owner)| (index, owner.datum()))
    }

    fn assign_into(
        &mut self,
        place: &mut Datum,
        links: &[Link],
        operator: Option<Operator>,
        value: Datum,
    ) -> Raised {
        let Some((link, rest)) = links.split_first() else {
            match operator {
                Some(operator) => self.operate(place, operator, &value, true)?,
                None => place.set(value),
            }
            return Ok(());
        };
        if let Some((field, at)) = self.field_of(place, link) {
            let subject = self.raise_at(self.runtime.subject_of(place), at)?;
            let mut whole = Datum::Nothing;
            if operator.is_some() || !rest.is_empty() {
                if self.edit_stored(subject, &field, rest, Change::Assign(operator, &value), at)?.is_some() {
                    return Ok(());
                }
                whole = self.raise_at(field.get(self.runtime, subject), at)?;
            }
            self.assign_into(&mut whole, rest, operator, value)?;
            return self.set_field(subject, &field, &whole, at);
        }
        // An entity on the way changes by itself, so what holds it need not be copied.
        let leads_elsewhere = !rest.is_empty() && self.last_owner(place, links).is_some();
        if !leads_elsewhere && let Some(item) = self.item_mut(place, link, rest.is_empty())? {
            self.assign_into(item, rest, operator, value)
        } else if rest.is_empty() {
            self.ask_assignment(place, link, operator, &value)
        } else {
            let mut item = self.follow(place, link)?;
            self.assign_into(&mut item, rest, operator, value)
        }
    }

    fn item_mut<'d>(
        &mut self,
        place: &'d mut Datum,
        link: &Link,
        adds: bool,
    ) -> Raised<Option<&'d mut Datum>> {
        if let (Some(length), Step::Index(_) | Step::Fixed(_)) = (place.length(), &link.step) {
            let index = self.offset_of(link, length)?;
            return Ok(place.items_mut().map(|items| &mut items[index]));
        }
        let Some(map) = place.entries_mut() else { return Ok(None) };
        let key = self.key_of(link)?;
        Ok(match map.place(&key) {
            Some(index) => map.cells.get_mut(index),
            None if adds => {
                map.add(key, Datum::Nothing);
                map.cells.last_mut()
            }
            None => None,
        })
    }

    fn set_field(&mut self, subject: Subject, field: &Field, value: &Datum, at: Position) -> Raised {
        let runtime = self.runtime;
        self.raise_at(
            self.watch(&|| format!("set${}", field.name), at, || field.set(runtime, subject, value)),
            at,
        )
    }

    /// The call between an `Open` and its `Close`, which is at this instruction.
    fn site_at(&self, instruction: u32) -> (Reg, &'_ Site) {
        let (Op::Invoke(result, _, site) | Op::Verb(result, _, site) | Op::Call(result, _, site, _)) =
            self.now.code.ops[instruction as usize]
        else {
            unreachable!("a call stands between `Open` and `Close`")
        };
        (result, &self.now.code.sites[usize::from(site)])
    }

    pub(super) fn open(&mut self, to: Reg, path: &Path) -> Raised {
        let (mut root, shared) = self.borrow_root(path)?;
        let lent = self.lend(&mut root, path, to);
        self.return_root(path, root, shared.as_deref())?;
        match lent? {
            Some((subject, origin)) => {
                shared.iter().for_each(|shared| shared.is_lent.set(true));
                self.memory.opened.push(Opened { shared, origin });
                self.reg(to).set(subject);
            }
            None => self.now.next += 2,
        }
        Ok(())
    }

    /// `None` if the call could be made on the field itself, and has been.
    fn lend(&mut self, root: &mut Datum, path: &Path, base: Reg) -> Raised<Option<(Datum, Origin)>> {
        let Some((index, owner)) = self.last_owner(root, &path.links) else {
            let mut place = root;
            for (index, link) in path.links.iter().enumerate() {
                let is_held = match place {
                    Datum::Map(_) | Datum::KeptMap(_) => {
                        let key = self.key_of(link)?;
                        fast::entry(Found::Live(place), &key).is_some_and(|item| !item.datum().is_nothing())
                    }
                    _ => place.length().is_some() && !matches!(link.step, Step::Name(..)),
                };
                if !is_held {
                    let copy = path.links[index..]
                        .iter()
                        .try_fold(place.clone(), |value, link| self.follow(&value, link))?;
                    // A character that is changed goes back into its text.
                    let is_letter = matches!(copy, Datum::Char(_)) && place.text().is_some();
                    return Ok(Some((copy, if is_letter { Origin::Variable } else { Origin::Copy })));
                }
                place = self.item_mut(place, link, false)?.expect("the item was found above");
            }
            return Ok(Some((place.take(), Origin::Variable)));
        };
        let (link, rest) = (&path.links[index], &path.links[index + 1..]);
        let (result, site) = self.site_at(self.now.next);
        if let (&Callee::Library(builtin), true, count) = (&site.callee, site.writes_back, site.count)
            && let Some((field, at)) = self.field_of(&owner, link)
            && let Ok(subject) = self.runtime.subject_of(&owner)
            && let Some(value) =
                self.edit_stored(subject, &field, rest, Change::Call(builtin, base + 1, count), at)?
        {
            self.reg(result).set(value);
            return Ok(None);
        }
        let whole = self.follow(&owner, link)?;
        let subject = rest.iter().try_fold(whole.clone(), |value, link| self.follow(&value, link))?;
        Ok(Some((subject, Origin::Field(index, owner, whole))))
    }

    /// Puts back what `open` took. After an error no field is written.
    pub(super) fn close(&mut self, from: Reg, path: &Path, has_succeeded: bool) -> Raised {
        let Some(Opened { shared, origin }) = self.memory.opened.pop() else { return Ok(()) };
        shared.iter().for_each(|shared| shared.is_lent.set(false));
        let subject = self.reg(from).take();
        let site = self.site_at(self.now.next - 2).1;
        let (writes_back, is_verb) =
            (site.writes_back && has_succeeded, matches!(site.callee, Callee::Verb(_)));
        match origin {
            Origin::Variable if !path.root.is_last => {
                let (mut root, shared) = self.borrow_root(path)?;
                let outcome = self.assign_into(&mut root, &path.links, None, subject);
                self.return_root(path, root, shared.as_deref()).and(outcome)
            }
            Origin::Field(index, owner, mut whole) if writes_back => {
                let (link, rest) = (&path.links[index], &path.links[index + 1..]);
                let field =
                    self.field_of(&owner, link).filter(|field| !matches!(field.0.route, Route::Body(_)));
                let Some((field, at)) = field else { return Ok(()) };
                let before = rest.iter().try_fold(whole.clone(), |value, link| self.follow(&value, link))?;
                if !is_verb && !before.is_same(&subject) {
                    self.assign_into(&mut whole, rest, None, subject)?;
                }
                let owner = self.raise_at(self.runtime.subject_of(&owner), at)?;
                self.set_field(owner, &field, &whole, at)
            }
            _ => Ok(()),
        }
    }
}
