//! The inner loop: the common case of each instruction, with no calls out and no large allocation.
//!
//! An arm that cannot finish changes nothing, and falls through to pause at its instruction.
//! Values are written variant by variant: moving 16 bytes that were just written in two parts
//! stalls the processor.

use std::mem::ManuallyDrop;
use std::rc::Rc;

use super::compare::{order_of, order_of_decimals, settled_order};
use super::fast::{self, Found};
use super::{Builtin, Entered, Frame, Machine, Pause, fast_write, frequent, window};
use crate::base::limits;
use crate::script::Datum;
use crate::script::compile::code::{Op, Operator, Reg, Src};
use crate::script::run::call::HOOK_WORK;
use crate::world::Value;

/// Instructions between looks at the meter.
const STRETCH: isize = 4_096;
/// What an instruction counts as on top, if it allocates or calls a function of the host's.
const DEARER: isize = 3;
const HOOK: isize = (HOOK_WORK as u64 * limits::INSTRUCTIONS_PER_OPERATION) as isize;

impl Machine<'_> {
    #[inline(never)]
    #[rustfmt::skip]
    pub(super) fn sprint(&mut self) -> Pause {
        let runtime = self.runtime;
        let mut world = runtime.world.borrow_mut();
        let world = &mut *world;
        // Instructions that have run, less the place of the next, so that only a jump has to count.
        let mut debt = -(self.now.next as isize);
        'frame: loop {
            let code = self.now.code;
            let regs = window(&mut self.memory.stack, self.now.base);
            let (ops, mut next) = (&code.ops[..], self.now.next as usize);
            let pause = 'op: loop {
                let op = &ops[next];
                next += 1;
                macro_rules! r {
                    ($reg:expr) => { regs[usize::from($reg)] };
                }
                macro_rules! k {
                    ($entry:expr) => { code.constants[usize::from($entry)] };
                }
                macro_rules! path {
                    ($entry:expr) => { &code.paths[usize::from($entry)] };
                }
                macro_rules! put {
                    ($to:expr, $variant:ident $(($($part:expr),*))?) => {{
                        let value = Datum::$variant $(($($part),*))?;
                        r![$to].set(value);
                        continue 'op;
                    }};
                }
                macro_rules! jump {
                    ($label:expr) => {{
                        debt += next as isize - $label as isize;
                        next = usize::from($label);
                        if debt > STRETCH {
                            break 'op Pause::Metering;
                        }
                    }};
                }
                macro_rules! jump_if {
                    ($condition:expr, $label:expr) => {{
                        if $condition {
                            jump!($label);
                        }
                        continue 'op;
                    }};
                }
                macro_rules! done_if {
                    ($is_done:expr) => {{
                        if $is_done {
                            debt += DEARER;
                            continue 'op;
                        }
                        break 'op Pause::At(*op);
                    }};
                }
                macro_rules! or_pause {
                    ($found:expr) => {{
                        let Some(found) = $found else { break 'op Pause::At(*op) };
                        found
                    }};
                }
                macro_rules! arithmetic {
                    ($to:expr, $a:expr, $b:expr, $whole:ident, $sign:tt) => {{
                        let (a, b) = (&r![$a.reg], $b);
                        if let (&Datum::Int(a), &Datum::Int(b)) = (a, b) {
                            put!($to, Int(or_pause!(a.$whole(b))))
                        } else if let (Some(a), Some(b)) = (a.number(), b.number()) {
                            put!($to, Float(a $sign b))
                        }
                        done_if!(frequent::run(op, code, regs))
                    }};
                }
                macro_rules! branch {
                    ($test:expr, $a:expr, $b:expr, $label:expr) => {{
                        let order = match (&r![$a.reg], $b) {
                            (Datum::Int(a), Datum::Int(b)) => order_of(a < b, a > b),
                            (&Datum::Float(a), &Datum::Float(b)) => or_pause!(order_of_decimals(a, b)),
                            (a, b) => or_pause!(settled_order($test, a, b)),
                        };
                        jump_if!($test.allows(order), $label)
                    }};
                }
                // An instruction that copies a value says where to, and what it then lets go of.
                let (to, done_with);
                macro_rules! found {
                    ($live:lifetime, $kept:lifetime, $to:expr, $root:expr, $found:expr) => {{
                        (to, done_with) = ($to, $root);
                        match or_pause!($found) {
                            Found::Live(value) => break $live value,
                            Found::Kept(value) => break $kept value,
                            Found::Int(number) if !done_with.is_last => put!(to, Int(number)),
                            Found::Float(number) if !done_with.is_last => put!(to, Float(number)),
                            _ => break 'op Pause::At(*op),
                        }
                    }};
                }
                macro_rules! deliver {
                    ($variant:ident $(($($name:ident = $part:expr),*))?) => {{
                        $($(let $name = $part;)*)?
                        if done_with.is_last {
                            r![done_with.reg].release();
                        }
                        put!(to, $variant $(($($name),*))?)
                    }};
                }
                let live: &Datum = 'live: {
                    let kept: &Value = 'kept: {
                        match *op {
                            Op::Move(into, from) => found!('live, 'kept, into, from, Some(Found::Live(&r![from.reg]))),
                            Op::Restore(into, reg) => {
                                found!('live, 'kept, into, Src { reg, is_last: true }, Some(Found::Live(&r![reg])))
                            }
                            Op::Load(into, k) => found!('live, 'kept, into, Src::NONE, Some(Found::Live(&k![k]))),
                            Op::Whole(to, number) => put!(to, Int(number.into())),
                            Op::Clear(to) => put!(to, Nothing),
                            Op::Add(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_add, +),
                            Op::Sub(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_sub, -),
                            Op::Mul(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_mul, *),
                            Op::Div(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_div, /),
                            Op::Rem(to, a, b, _) => arithmetic!(to, a, &r![b.reg], checked_rem, %),
                            Op::AddK(to, a, k, _) => arithmetic!(to, a, &k![k], checked_add, +),
                            Op::SubK(to, a, k, _) => arithmetic!(to, a, &k![k], checked_sub, -),
                            Op::MulK(to, a, k, _) => arithmetic!(to, a, &k![k], checked_mul, *),
                            Op::DivK(to, a, k, _) => arithmetic!(to, a, &k![k], checked_div, /),
                            Op::RemK(to, a, k, _) => arithmetic!(to, a, &k![k], checked_rem, %),
                            Op::AddWhole(to, a, number, _) => arithmetic!(to, a, &*ManuallyDrop::new(Datum::Int(number.into())), checked_add, +),
                            Op::SubWhole(to, a, number, _) => arithmetic!(to, a, &*ManuallyDrop::new(Datum::Int(number.into())), checked_sub, -),
                            Op::Negate(to, a) => match r![a.reg] {
                                Datum::Int(number) => put!(to, Int(or_pause!(number.checked_neg()))),
                                Datum::Float(number) => put!(to, Float(-number)),
                                _ => {}
                            },

                            Op::Ends(first, _) if r![first].whole().and(r![first.wrapping_add(1)].whole()).is_some() => continue 'op,

                            Op::Jump(label) => jump_if!(true, label),
                            Op::JumpIf(test, a, b, label) => branch!(test, a, &r![b.reg], label),
                            Op::JumpIfK(test, a, k, label) => branch!(test, a, &k![k], label),
                            Op::JumpIfWhole(test, a, number, label) => {
                                let order = match (&r![a.reg], i64::from(number)) {
                                    (&Datum::Int(a), b) => order_of(a < b, a > b),
                                    (a, b) => or_pause!(a.number().and_then(|a| order_of_decimals(a, b as f64))),
                                };
                                jump_if!(test.allows(order), label)
                            }
                            Op::JumpBool(a, when, _, label) => {
                                if let Datum::Bool(truth) = r![a.reg] {
                                    jump_if!(truth == when, label)
                                }
                            }
                            Op::JumpNothing(a, when, label) => {
                                let is_nothing = r![a.reg].is_nothing();
                                if a.is_last {
                                    r![a.reg].release();
                                }
                                jump_if!(is_nothing == when, label)
                            }
                            Op::Count(state, operator, label) => {
                                or_pause!(r![state.wrapping_add(1)].whole());
                                let Datum::Int(end) = &mut r![state] else { break 'op Pause::At(*op) };
                                *end = or_pause!(end.checked_add(i64::from(operator == Operator::Through)));
                                jump_if!(true, label)
                            }
                            Op::Iterate(state, label) => {
                                or_pause!(r![state].length());
                                r![state.wrapping_add(1)].set(Datum::Int(0));
                                jump_if!(true, label)
                            }
                            Op::Next(into, state, label) => {
                                let Datum::Int(cursor) = &mut r![state.wrapping_add(1)] else { break 'op Pause::At(*op) };
                                if debt > STRETCH {
                                    next -= 1;
                                    break 'op Pause::Metering;
                                }
                                // A loop that has ended starts its cursor afresh, so it may run one past.
                                let at = *cursor;
                                *cursor = at.wrapping_add(1);
                                let item = match &r![state] {
                                    Datum::Int(end) if at < *end => Found::Int(at),
                                    Datum::Array(items) if (at as usize) < items.len() => Found::Live(&items[at as usize]),
                                    Datum::KeptArray(items) if (at as usize) < items.len() => Found::Kept(&items[at as usize]),
                                    _ => continue 'op,
                                };
                                debt += next as isize - label as isize;
                                next = usize::from(label);
                                found!('live, 'kept, into, Src::NONE, Some(item))
                            }

                            Op::Unshare(into, from) if !matches!(r![from], Datum::Shared(_)) => {
                                found!('live, 'kept, into, Src::NONE, Some(Found::Live(&r![from])))
                            }
                            Op::Item(into, root, index, _) => {
                                found!('live, 'kept, into, root, fast::item(Found::Live(&r![root.reg]), &r![index]))
                            }
                            Op::ItemAt(into, root, index, _) => {
                                found!('live, 'kept, into, root, fast::nth(Found::Live(&r![root.reg]), index.into()))
                            }
                            Op::Property(into, root, path) => {
                                found!('live, 'kept, into, root, fast::property(&r![root.reg], &path!(path).links[0], world))
                            }
                            Op::Body(into, root, part, path) => {
                                if let Datum::Entity(slot, id) = r![root.reg]
                                    && let Some(body) = world.guessed_body(slot, id)
                                {
                                    match world.board().has_cells() {
                                        true => put!(into, Int(part.get(body) as i64)),
                                        false => put!(into, Float(part.get(body))),
                                    }
                                }
                                found!('live, 'kept, into, root, fast::property(&r![root.reg], &path!(path).links[0], world))
                            }
                            Op::Cell(into, root, [row, column], _) => {
                                let row = or_pause!(fast::item(Found::Live(&r![root]), &r![row]));
                                found!('live, 'kept, into, Src::NONE, fast::item(row, &r![column]))
                            }
                            Op::FieldItem(into, root, index, path) => {
                                let field = or_pause!(fast::property(&r![root], &path!(path).links[0], world));
                                found!('live, 'kept, into, Src::NONE, fast::item(field, &r![index]))
                            }
                            Op::FieldCell(into, root, [row, column], path) => {
                                let field = or_pause!(fast::property(&r![root], &path!(path).links[0], world));
                                let row = or_pause!(fast::item(field, &r![row]));
                                found!('live, 'kept, into, Src::NONE, fast::item(row, &r![column]))
                            }
                            Op::Read(into, path) => {
                                let path = path!(path);
                                found!('live, 'kept, into, path.root, fast::read(path, regs, world))
                            }
                            Op::SetItem(root, index, value, path) => {
                                if let (&Datum::Int(index), &Datum::Int(number)) = (&r![index], &r![value.reg])
                                    && let Datum::Array(items) = &mut r![root]
                                    && let Some(items) = Rc::get_mut(items)
                                    && let Some(item) = usize::try_from(index).ok().and_then(|index| items.get_mut(index))
                                {
                                    item.set(Datum::Int(number));
                                    continue 'op;
                                }
                                done_if!(fast_write::write(path!(path), value, regs, world))
                            }
                            Op::SetField(path, value) => done_if!(fast_write::write_field(path!(path), value, regs, world)),
                            Op::Write(path, value) => done_if!(fast_write::write(path!(path), value, regs, world)),

                            Op::Length(to, subject, _) if !subject.is_last && r![subject.reg].length().is_some() => {
                                put!(to, Int(or_pause!(r![subject.reg].length()) as i64))
                            }
                            Op::Maths(to, number, builtin, _) => match (builtin, &r![number.reg]) {
                                (Builtin::Sqrt, &Datum::Float(number)) => put!(to, Float(number.sqrt())),
                                (Builtin::Abs, &Datum::Int(number)) => put!(to, Int(or_pause!(number.checked_abs()))),
                                _ => done_if!(frequent::run(op, code, regs)),
                            },
                            Op::Binary(..) | Op::Within(..) | Op::Array(..) | Op::Map(..) | Op::Text(..) | Op::Unshare(..)
                            | Op::Length(..) | Op::Push(..) | Op::Has(..) | Op::Library(..) => {
                                done_if!(frequent::run(op, code, regs))
                            }

                            Op::Call(result, base, _, place) => {
                                // A map's own closure would win over the file's function.
                                if let Some(callee) = self.now.home.unit.ready(place.into())
                                    && usize::from(self.now.level) < limits::CALL_DEPTH
                                    && (place % 2 == 0 || !matches!(r![base], Datum::Map(_)))
                                    && debt <= STRETCH
                                {
                                    debt += next as isize + 1;
                                    let (base, level) = (self.now.base + u32::from(base), self.now.level + 1);
                                    let callee = Frame { code: callee, next: 0, base, level, result, entered: Entered::ByCall, ..self.now };
                                    self.push(next as u32, callee);
                                    continue 'frame;
                                }
                            }
                            Op::Return(from, last) => {
                                debt += next as isize;
                                macro_rules! give_back {
                                    ($value:expr) => {{
                                        regs[1..usize::from(last) + 1].iter_mut().for_each(Datum::release);
                                        self.pop($value);
                                    }};
                                }
                                match (self.now.entered, &r![from]) {
                                    (Entered::ByCall, &Datum::Int(number)) => give_back!(Datum::Int(number)),
                                    (Entered::ByCall, &Datum::Bool(truth)) => give_back!(Datum::Bool(truth)),
                                    (Entered::ByHost, _) if self.turns.len() > 0 => {
                                        regs[..usize::from(last) + 1].iter_mut().for_each(Datum::release);
                                        let Some(&slot) = self.turns.find(|&&slot| world.entity(slot).is_here()) else {
                                            runtime.meter.add_instructions(debt as u64);
                                            return Pause::Done(Datum::Nothing);
                                        };
                                        regs[0].set(Datum::Entity(slot as u32, world.entity(slot).id));
                                        (debt, next) = (debt + HOOK, 0);
                                        if debt > STRETCH {
                                            break 'op Pause::Metering;
                                        }
                                        continue 'op;
                                    }
                                    _ => {
                                        if let Some(pause) = self.leave(from, last, debt > STRETCH) {
                                            runtime.meter.add_instructions(debt as u64);
                                            return pause;
                                        }
                                        debt += 1;
                                    }
                                }
                                debt -= self.now.next as isize;
                                continue 'frame;
                            }
                            _ => {}
                        }
                        break 'op Pause::At(*op);
                    };
                    if let Value::Int(number) = *kept {
                        deliver!(Int(whole = number))
                    }
                    match kept {
                        Value::Float(number) => deliver!(Float(number = *number)),
                        Value::Bool(truth) => deliver!(Bool(truth = *truth)),
                        Value::Array(items) => deliver!(KeptArray(items = items.clone())),
                        Value::Map(map) => deliver!(KeptMap(map = map.clone())),
                        other => {
                            let value = Datum::from(other);
                            if done_with.is_last {
                                r![done_with.reg].release();
                            }
                            r![to].set(value);
                            continue 'op;
                        }
                    }
                };
                if let Datum::Int(number) = *live {
                    deliver!(Int(whole = number))
                }
                match live {
                    Datum::Float(number) => deliver!(Float(number = *number)),
                    Datum::Bool(truth) => deliver!(Bool(truth = *truth)),
                    Datum::Entity(slot, id) => deliver!(Entity(slot = *slot, id = *id)),
                    Datum::State(kind) => deliver!(State(kind = *kind)),
                    Datum::Array(items) => deliver!(Array(items = items.clone())),
                    Datum::Map(map) => deliver!(Map(map = map.clone())),
                    Datum::Short(short) => deliver!(Short(short = *short)),
                    other => {
                        let value = other.clone();
                        if done_with.is_last {
                            r![done_with.reg].release();
                        }
                        r![to].set(value);
                    }
                }
            };
            self.now.next = next as u32;
            runtime.meter.add_instructions((debt + next as isize) as u64);
            return pause;
        }
    }

    /// Ends a frame. Returns why `sprint` must stop, if it must.
    #[inline(never)]
    fn leave(&mut self, from: Reg, last: Reg, is_time_to_meter: bool) -> Option<Pause> {
        let regs = self.regs();
        let value = regs[usize::from(from)].take();
        regs[1..usize::from(last) + 1].iter_mut().for_each(Datum::release);
        match self.now.entered {
            Entered::ByHost => return Some(Pause::Done(value)),
            Entered::ByCall => self.pop(value),
            Entered::AsCallback => {
                if let Err(error) = self.answer(value) {
                    return Some(Pause::Failed(error));
                }
            }
            Entered::AsHelper | Entered::AsImport => {
                self.runtime.depth.set(self.runtime.depth.get() - 1);
                self.pop(value);
            }
        }
        is_time_to_meter.then_some(Pause::Metering)
    }
}
