//! The inner loop: the common case of each instruction, with no calls out and no large allocation.
//!
//! An arm that cannot finish changes nothing, and falls through to pause at its instruction.

use std::rc::Rc;

use super::compare::plain_order;
use super::fast::{self, Found};
use super::operators::with_numbers;
use super::{Entered, Frame, Machine, Pause, fetch, window};
use crate::base::limits;
use crate::script::Datum;
use crate::script::compile::code::{Op, Operator};
use crate::world::{Key, Value};

/// Instructions between looks at the meter.
const STRETCH: isize = 4_096;

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn sprint(&mut self) -> Pause {
        let runtime = self.runtime;
        let mut world = runtime.world.borrow_mut();
        let world = &mut *world;
        // The instructions run so far are `debt + next`, so only a jump has to count.
        let mut debt = -(self.now.next as isize);
        'frame: loop {
            let code = self.now.code;
            let (ops, constants) = (&code.ops[..], &code.constants[..]);
            let regs = window(&mut self.memory.stack, self.now.base);
            let mut next = self.now.next as usize;
            let pause = loop {
                let op = &ops[next];
                next += 1;
                macro_rules! r {
                    ($reg:expr) => {
                        regs[usize::from($reg)]
                    };
                }
                macro_rules! put {
                    ($to:expr, $value:expr) => {{
                        let value = $value;
                        r![$to].set(value);
                        continue;
                    }};
                }
                macro_rules! jump {
                    ($label:expr) => {{
                        let label = usize::from($label);
                        debt += next as isize - label as isize;
                        next = label;
                        if debt > STRETCH {
                            break Pause::Metering;
                        }
                        continue;
                    }};
                }
                // Numbers are copied apart from their tags, which is faster than moving 16 bytes.
                macro_rules! copy {
                    ($to:expr, $from:expr) => {
                        match *$from {
                            Datum::Int(number) => put!($to, Datum::Int(number)),
                            Datum::Float(number) => put!($to, Datum::Float(number)),
                            Datum::Entity(slot, id) => put!($to, Datum::Entity(slot, id)),
                            ref other => put!($to, other.clone()),
                        }
                    };
                }
                macro_rules! found {
                    ($to:expr, $root:expr, $found:expr) => {
                        if let Some(found) = $found {
                            let value = match found {
                                Found::Live(&Datum::Int(number))
                                | Found::Kept(&Value::Int(number))
                                | Found::Int(number)
                                    if !$root.is_last =>
                                {
                                    put!($to, Datum::Int(number))
                                }
                                Found::Live(&Datum::Float(number))
                                | Found::Kept(&Value::Float(number))
                                | Found::Float(number)
                                    if !$root.is_last =>
                                {
                                    put!($to, Datum::Float(number))
                                }
                                found => found.datum(),
                            };
                            if $root.is_last {
                                r![$root.reg].set(Datum::Nothing);
                            }
                            put!($to, value)
                        }
                    };
                }
                macro_rules! arithmetic {
                    ($to:expr, $a:expr, $b:expr, $whole:ident, $sign:tt) => {{
                        let (a, b) = match (&r![$a.reg], $b) {
                            (&Datum::Int(a), &Datum::Int(b)) => match a.$whole(b) {
                                Some(result) => put!($to, Datum::Int(result)),
                                None => break Pause::At(*op),
                            },
                            (&Datum::Float(a), &Datum::Float(b)) => (a, b),
                            (&Datum::Float(a), &Datum::Int(b)) => (a, b as f64),
                            (&Datum::Int(a), &Datum::Float(b)) => (a as f64, b),
                            _ => break Pause::At(*op),
                        };
                        put!($to, Datum::Float(a $sign b))
                    }};
                }
                macro_rules! branch {
                    ($test:expr, $a:expr, $b:expr, $label:expr) => {
                        if let Some(order) = plain_order(&r![$a.reg], $b) {
                            if $test.allows(order) {
                                jump!($label)
                            }
                            continue;
                        }
                    };
                }
                match *op {
                    Op::Move(to, from) if from.is_last => put!(to, r![from.reg].take()),
                    Op::Move(to, from) => copy!(to, &r![from.reg]),
                    Op::Restore(to, from) => put!(to, r![from].take()),
                    Op::Load(to, k) => copy!(to, &constants[usize::from(k)]),
                    Op::Clear(to) => put!(to, Datum::Nothing),
                    Op::Add(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_add, +),
                    Op::Sub(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_sub, -),
                    Op::Mul(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_mul, *),
                    Op::Div(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_div, /),
                    Op::Rem(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_rem, %),
                    Op::AddK(to, a, k, _) => arithmetic!(to, a, &constants[usize::from(k)], checked_add, +),
                    Op::SubK(to, a, k, _) => arithmetic!(to, a, &constants[usize::from(k)], checked_sub, -),
                    Op::MulK(to, a, k, _) => arithmetic!(to, a, &constants[usize::from(k)], checked_mul, *),
                    Op::DivK(to, a, k, _) => arithmetic!(to, a, &constants[usize::from(k)], checked_div, /),
                    Op::RemK(to, a, k, _) => arithmetic!(to, a, &constants[usize::from(k)], checked_rem, %),
                    Op::Binary(to, a, b, _, operator) if operator != Operator::Pow => {
                        if let Some(result) = with_numbers(operator, &r![a.reg], &r![b.reg]) {
                            put!(to, result)
                        }
                    }
                    Op::Negate(to, a) => match r![a.reg] {
                        Datum::Int(number) if number != i64::MIN => put!(to, Datum::Int(-number)),
                        Datum::Float(number) => put!(to, Datum::Float(-number)),
                        _ => {}
                    },

                    Op::Jump(label) => jump!(label),
                    Op::JumpIf(test, a, b, label) => branch!(test, a, &r![b.reg], label),
                    Op::JumpIfK(test, a, k, label) => branch!(test, a, &constants[usize::from(k)], label),
                    Op::JumpBool(a, when, _, label) => match r![a.reg] {
                        Datum::Bool(truth) if truth == when => jump!(label),
                        Datum::Bool(_) => continue,
                        _ => {}
                    },
                    Op::JumpNothing(a, when, label) => {
                        let is_nothing = r![a.reg].is_nothing();
                        if a.is_last {
                            r![a.reg].set(Datum::Nothing);
                        }
                        if is_nothing == when {
                            jump!(label)
                        }
                        continue;
                    }
                    Op::Count(state, operator, label) => {
                        if let (&Datum::Int(end), Datum::Int(_)) = (&r![state], &r![state.wrapping_add(1)])
                            && let Some(end) = end.checked_add(i64::from(operator == Operator::Through))
                        {
                            r![state].set(Datum::Int(end));
                            jump!(label)
                        }
                    }
                    Op::Iterate(state, label) if r![state].length().is_some() => {
                        r![state.wrapping_add(1)].set(Datum::Int(0));
                        jump!(label)
                    }
                    Op::Next(to, state, label) => {
                        // A loop that has ended starts its cursor afresh, so it may run one past.
                        let Datum::Int(cursor) = &mut r![state.wrapping_add(1)] else { break Pause::At(*op) };
                        let at = *cursor;
                        *cursor = at.saturating_add(1);
                        match &r![state] {
                            Datum::Int(end) if at < *end => r![to].set(Datum::Int(at)),
                            Datum::Array(items) if (at as usize) < items.len() => match items[at as usize] {
                                Datum::Int(number) => r![to].set(Datum::Int(number)),
                                Datum::Entity(slot, id) => r![to].set(Datum::Entity(slot, id)),
                                ref other => {
                                    let item = other.clone();
                                    r![to].set(item);
                                }
                            },
                            Datum::KeptArray(items) if (at as usize) < items.len() => {
                                let item = Datum::from(&items[at as usize]);
                                r![to].set(item);
                            }
                            _ => continue,
                        }
                        jump!(label)
                    }

                    Op::Unshare(to, from) => match &r![from] {
                        Datum::Shared(shared) => {
                            if let Some(value) = shared.own_value() {
                                put!(to, value)
                            }
                        }
                        plain => copy!(to, plain),
                    },
                    Op::Item(to, root, index, _) => {
                        found!(to, root, fast::item(Found::Live(&r![root.reg]), &r![index]))
                    }
                    Op::ItemAt(to, root, index, _) => {
                        found!(to, root, fast::nth(Found::Live(&r![root.reg]), index.into()))
                    }
                    Op::Body(to, root, part, _) if matches!(r![root.reg], Datum::Entity(..)) => {
                        match fast::part(Found::Live(&r![root.reg]), part, world) {
                            Some(Found::Int(number)) => put!(to, Datum::Int(number)),
                            Some(Found::Float(number)) => put!(to, Datum::Float(number)),
                            _ => {}
                        }
                    }
                    Op::Property(to, root, path) | Op::Body(to, root, _, path) => {
                        let link = &code.paths[usize::from(path)].links[0];
                        found!(to, root, fast::named(Found::Live(&r![root.reg]), link, world))
                    }
                    Op::Read(to, path) => {
                        let path = &code.paths[usize::from(path)];
                        found!(to, path.root, fast::read(path, regs, world))
                    }
                    Op::SetItem(root, index, value, path) => {
                        // Were the array its own new item, it would be shared, and this would pass.
                        if let Datum::Int(index) = r![index]
                            && value.reg != root
                            && let Ok([array, from]) =
                                regs.get_disjoint_mut([root.into(), usize::from(value.reg)])
                            && let Datum::Array(items) = array
                            && let Some(items) = Rc::get_mut(items)
                            && let Some(item) =
                                usize::try_from(index).ok().and_then(|index| items.get_mut(index))
                        {
                            match *from {
                                Datum::Int(number) => item.set(Datum::Int(number)),
                                _ if value.is_last => item.set(from.take()),
                                _ => item.set(from.clone()),
                            }
                            continue;
                        } else if fast::write(&code.paths[usize::from(path)], value, regs, world) {
                            continue;
                        }
                    }
                    Op::Write(path, value)
                        if fast::write(&code.paths[usize::from(path)], value, regs, world) =>
                    {
                        continue;
                    }

                    Op::Length(to, subject, _) => {
                        if let Some(length) = r![subject.reg].length() {
                            if subject.is_last {
                                r![subject.reg].set(Datum::Nothing);
                            }
                            put!(to, Datum::Int(length as i64))
                        }
                    }
                    Op::Push(to, array, item, _) if item.reg != array => {
                        let value = fetch(regs, item);
                        if let Datum::Array(items) = &mut r![array]
                            && let Some(items) = Rc::get_mut(items)
                        {
                            items.push(value);
                            put!(to, Datum::Nothing)
                        }
                        r![item.reg].set(value);
                    }
                    Op::Has(to, map, key, site) => {
                        if let (Datum::Map(map), &Datum::Short(key), false) =
                            (&r![map.reg], &r![key.reg], map.is_last)
                            && !matches!(
                                map.find(&code.sites[usize::from(site)].key),
                                Some(Datum::Closure(_))
                            )
                        {
                            put!(to, Datum::Bool(map.place(&Key::Short(key)).is_some()))
                        }
                    }
                    Op::Maths(to, number, builtin, _) => {
                        if let Some(result) = builtin.of_number(&r![number.reg]) {
                            debt += 1;
                            put!(to, result)
                        }
                    }

                    Op::Call(result, base, _, place) => {
                        // A map's own closure would win over the file's function.
                        if let Some(code) = self.now.home.unit.ready(place.into())
                            && usize::from(self.now.level) < limits::CALL_DEPTH
                            && (place % 2 == 0 || !matches!(r![base], Datum::Map(_)))
                            && debt <= STRETCH
                        {
                            self.now.next = next as u32;
                            let (base, level) = (self.now.base + u32::from(base), self.now.level + 1);
                            self.push(Frame {
                                code,
                                next: 0,
                                base,
                                level,
                                result,
                                entered: Entered::ByCall,
                                ..self.now
                            });
                            debt += next as isize + 1;
                            continue 'frame;
                        }
                    }
                    Op::Return(from) => {
                        let value = r![from].take();
                        for register in &mut regs[1..code.registers] {
                            register.release();
                        }
                        debt += next as isize;
                        match self.now.entered {
                            Entered::ByCall => self.pop(value),
                            Entered::ByHost => {
                                runtime.meter.add_instructions(debt as u64);
                                return Pause::Done(value);
                            }
                            Entered::AsCallback => {
                                debt += 2;
                                let outcome = self.answer(value);
                                if outcome.is_err() || debt > STRETCH {
                                    runtime.meter.add_instructions(debt as u64);
                                    return outcome.map_or_else(Pause::Failed, |()| Pause::Metering);
                                }
                            }
                            Entered::AsHelper | Entered::AsImport => {
                                runtime.depth.set(runtime.depth.get() - 1);
                                self.pop(value);
                            }
                        }
                        debt -= self.now.next as isize;
                        continue 'frame;
                    }
                    _ => {}
                }
                break Pause::At(*op);
            };
            self.now.next = next as u32;
            runtime.meter.add_instructions((debt + next as isize) as u64);
            return pause;
        }
    }
}
