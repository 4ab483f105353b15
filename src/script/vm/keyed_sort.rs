//! Sorts without calling the closure, when it only compares one number of each item.
//!
//! With such a closure the order is total, so any stable sort gives the same result.

use super::fast::{self, Found};
use super::{Machine, Raised, window};
use crate::script::Datum;
use crate::script::compile::code::{Code, Link, Op, Reg, Step, Test};
use crate::world::Value;

/// Which parameter an instruction reads from, by which links, and where it puts the result.
fn reading<'c>(op: &Op, code: &'c Code) -> Option<(Reg, &'c [Link], Reg)> {
    let (Op::Property(to, _, path) | Op::Body(to, .., path) | Op::ItemAt(to, .., path) | Op::Read(to, path)) =
        *op
    else {
        return None;
    };
    let path = &code.paths[usize::from(path)];
    Some((path.root.reg, &path.links, to))
}

fn is_same_link((a, b): (&Link, &Link)) -> bool {
    match (&a.step, &b.step) {
        (Step::Name(a, _), Step::Name(b, _)) => a.name == b.name,
        (Step::Fixed(Datum::Int(a)), Step::Fixed(Datum::Int(b))) => a == b,
        _ => false,
    }
}

/// For `|a, b| a.key - b.key` and its like: the links to the key, whether the largest comes first,
/// and whether it subtracts. A comparison of decimals is fuzzy, and a difference is not.
fn key_of(code: &Code) -> Option<(&[Link], bool, bool)> {
    let (first, second, links, rest): ((Reg, Reg), (Reg, Reg), &[Link], _) = match &code.ops[..] {
        [Op::Sub(_, a, b, _) | Op::JumpIf(_, a, b, _), ..] => {
            ((a.reg, a.reg), (b.reg, b.reg), &[], &code.ops[..])
        }
        [one, other, rest @ ..] => {
            let (one, other) = (reading(one, code)?, reading(other, code)?);
            let is_same = one.1.len() == other.1.len() && one.1.iter().zip(other.1).all(is_same_link);
            is_same.then_some(((one.0, one.2), (other.0, other.2), one.1, rest))?
        }
        _ => return None,
    };
    let is_reversed = [(1, 2), (2, 1)].iter().position(|params| *params == (first.0, second.0))? == 1;
    let is_truth =
        |entry: u16, truth| matches!(code.constants[usize::from(entry)], Datum::Bool(it) if it == truth);
    match *rest {
        [Op::Sub(to, a, b, _), Op::Return(result, _)]
            if (a.reg, b.reg, to) == (first.1, second.1, result) =>
        {
            Some((links, is_reversed, true))
        }
        [
            Op::JumpIf(test, a, b, label),
            Op::Load(one, yes),
            Op::Return(same, _),
            Op::Jump(_),
            Op::Load(other, no),
            Op::Return(last, _),
        ] if (a.reg, b.reg, one, other) == (first.1, second.1, same, last)
            && usize::from(label) == code.ops.len() - 2
            && (is_truth(yes, true) && is_truth(no, false)) =>
        {
            // It jumps to `false`.
            let is_strict = test.allows(Test::EQUAL) && test.allows(Test::LESS) != test.allows(Test::MORE);
            is_strict.then_some((links, is_reversed != test.allows(Test::LESS), false))
        }
        _ => None,
    }
}

impl Machine<'_> {
    pub(super) fn sorted_by_key(&mut self, array: Reg, closure: &Code) -> Raised<Option<Datum>> {
        let Some(((links, is_descending, subtracts), items)) = key_of(closure).zip(self.reg(array).array())
        else {
            return Ok(None);
        };
        let (regs, world) = (&*window(&mut self.memory.stack, self.now.base), self.runtime.world.borrow());
        let key = |(item, index): (&Datum, usize)| {
            let number = match links
                .iter()
                .try_fold(Found::Live(item), |from, link| fast::follow(from, link, regs, &world))?
            {
                // Whole numbers of this size are exact as decimals, and no difference of two overflows.
                Found::Int(it) | Found::Live(&Datum::Int(it)) | Found::Kept(&Value::Int(it))
                    if it.unsigned_abs() < 1 << 53 =>
                {
                    it as f64
                }
                Found::Float(it) | Found::Live(&Datum::Float(it)) | Found::Kept(&Value::Float(it))
                    if subtracts && it.is_finite() =>
                {
                    it
                }
                _ => return None,
            };
            // The bits of a decimal, changed so that they sort as it does.
            let bits = (if is_descending { -number } else { number } + 0.0).to_bits();
            let rank = if bits >> 63 == 1 { !bits } else { bits | 1 << 63 };
            Some(u128::from(rank) << 64 | index as u128)
        };
        let Some(mut keys) = items.iter().zip(0..).map(key).collect::<Option<Vec<u128>>>() else {
            return Ok(None);
        };
        drop(world);
        self.bill(keys.len() * (2 + keys.len().max(1).ilog2() as usize / 2))?;
        keys.sort_unstable();
        Ok(Some(keys.iter().map(|key| items[*key as u64 as usize].clone()).collect()))
    }
}
