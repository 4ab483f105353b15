//! The functions of Rhai's library that scripts use most, on the machine's own values.
//!
//! Each gives `None` for arguments that it does not know, and then Rhai's own is asked.

mod arrays;
mod sorter;
mod texts;

use std::rc::Rc;

pub use sorter::Sorter;

use super::operators::Draft;
use super::step::mismatch;
use super::{Machine, Raised, placed};
use crate::script::Datum;
use crate::script::run::datum::Closure;
use crate::script::run::maths;

/// What a function does with its subject.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Habit {
    Reads,
    Changes,
    /// It may be given a closure, which may change the items.
    CallsBack,
    ChangesAndCallsBack,
    Unknown,
}

macro_rules! builtins {
    ($($habit:ident: $($variant:ident $name:literal)*;)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum Builtin {
            $($($variant,)*)*
            /// A function of one number, by its place in `maths::UNARY`.
            Unary(u8),
            /// `chars`, where a loop will go through the result.
            SameText,
            Other,
        }

        impl Builtin {
            pub fn named(name: &str) -> Self {
                match name {
                    $($($name => Self::$variant,)*)*
                    _ => maths::UNARY.iter().position(|known| known.0 == name).map_or(Self::Other, |index| Self::Unary(index as u8)),
                }
            }

            pub(super) fn name(self) -> &'static str {
                match self {
                    $($(Self::$variant => $name,)*)*
                    Self::Unary(index) => maths::UNARY[usize::from(index)].0,
                    Self::SameText | Self::Other => "",
                }
            }

            fn habit(self) -> Habit {
                match self {
                    $($(Self::$variant)|* => Habit::$habit,)*
                    Self::Unary(_) | Self::SameText => Habit::Reads,
                    Self::Other => Habit::Unknown,
                }
            }
        }
    };
}

// Every function that changes its subject is listed, even if only Rhai has it.
builtins! {
    Reads: Len "len" IsEmpty "is_empty" Contains "contains" Get "get" Keys "keys" Values "values"
        Extract "extract" TypeOf "type_of" ToString "to_string" Print "print" Pointer "Fn" Curry "curry"
        Sqrt "sqrt" Abs "abs" Sign "sign" Min "min" Max "max" Floor "floor" Ceiling "ceiling" Round "round"
        ToInt "to_int" ToFloat "to_float" Hypot "hypot" IsOdd "is_odd" IsEven "is_even"
        StartsWith "starts_with" EndsWith "ends_with" SubString "sub_string" ToUpper "to_upper"
        ToLower "to_lower" Chars "chars" ToChars "to_chars" ParseInt "parse_int" Range "range";
    Changes: Push "push" Append "append" Insert "insert" Pop "pop" Shift "shift" Remove "remove" Set "set"
        Clear "clear" Truncate "truncate" Chop "chop" Reverse "reverse" Pad "pad" Splice "splice"
        Split "split" SortDesc "sort_desc" Mixin "mixin" FillWith "fill_with" Trim "trim" Crop "crop"
        Replace "replace" MakeUpper "make_upper" MakeLower "make_lower" Take "take";
    CallsBack: Map "map" Filter "filter" Some "some" All "all" Find "find" FindMap "find_map"
        IndexOf "index_of" Reduce "reduce" ReduceRev "reduce_rev" Order "order" OrderBy "order_by" Zip "zip";
    ChangesAndCallsBack: Sort "sort" SortBy "sort_by" Retain "retain" Drain "drain" ForEach "for_each"
        Dedup "dedup";
}

/// Where Rhai's library takes an index to be: from the end if negative, and never outside.
pub fn clamped(index: i64, length: usize) -> usize {
    let length = length as i64;
    (if index < 0 { length.saturating_add(index) } else { index }).clamp(0, length) as usize
}

impl Builtin {
    pub fn only_reads(self) -> bool {
        matches!(self.habit(), Habit::Reads | Habit::CallsBack)
    }

    pub fn changes(self) -> bool {
        matches!(self.habit(), Habit::Changes | Habit::ChangesAndCallsBack)
    }

    pub fn may_call_back(self, arguments: u8) -> bool {
        arguments > 0 && matches!(self.habit(), Habit::CallsBack | Habit::ChangesAndCallsBack)
    }

    pub(super) fn has_job(self) -> bool {
        self.may_call_back(1) && !matches!(self, Self::Zip | Self::Dedup)
    }

    pub fn is_maths(self) -> bool {
        matches!(self, Self::Unary(_)) || self.of_number(&Datum::Int(0)).is_some()
    }

    #[inline(never)]
    pub(super) fn of_number(self, number: &Datum) -> Option<Datum> {
        Some(match (self, number) {
            (Self::Unary(index), _) => Datum::Float(maths::UNARY[usize::from(index)].1(number.number()?)),
            (Self::Sqrt, _) => Datum::Float(number.number()?.sqrt()),
            (Self::ToFloat, &Datum::Int(whole)) => Datum::Float(whole as f64),
            (Self::Abs, &Datum::Int(whole)) => Datum::Int(whole.checked_abs()?),
            (Self::Sign, &Datum::Int(whole)) => Datum::Int(whole.signum()),
            (Self::IsOdd | Self::IsEven, &Datum::Int(whole)) => {
                Datum::Bool((whole % 2 == 0) == (self == Self::IsEven))
            }
            (Self::Floor | Self::Ceiling | Self::Round | Self::ToInt, &Datum::Int(whole)) => {
                Datum::Int(whole)
            }
            (Self::Abs, &Datum::Float(real)) => Datum::Float(real.abs()),
            (Self::ToFloat, &Datum::Float(real)) => Datum::Float(real),
            (Self::Floor, &Datum::Float(real)) => Datum::Float(real.floor()),
            (Self::Ceiling, &Datum::Float(real)) => Datum::Float(real.ceil()),
            (Self::Round, &Datum::Float(real)) => Datum::Float(real.round()),
            (Self::ToInt, &Datum::Float(real)) if real.abs() < 9e18 => Datum::Int(real as i64),
            (Self::ToInt, &Datum::Char(letter)) => Datum::Int(u32::from(letter).into()),
            _ => return None,
        })
    }

    pub(super) fn of_two_numbers(self, a: &Datum, b: &Datum) -> Option<Datum> {
        let (x, y) = (a.number()?, b.number()?);
        Some(match (self, a.whole().zip(b.whole())) {
            (Self::Min, Some((a, b))) => Datum::Int(a.min(b)),
            (Self::Max, Some((a, b))) => Datum::Int(a.max(b)),
            (Self::Min, None) => Datum::Float(if x <= y { x } else { y }),
            (Self::Max, None) => Datum::Float(if x >= y { x } else { y }),
            (Self::Hypot, _) => Datum::Float(libm::hypot(x, y)),
            (Self::Unary(_), _) if self.name() == "atan" => Datum::Float(libm::atan2(x, y)),
            _ => return None,
        })
    }
}

impl Machine<'_> {
    pub(super) fn builtin(
        &mut self,
        builtin: Builtin,
        subject: &mut Datum,
        args: &mut [Datum],
    ) -> Raised<Option<Datum>> {
        Ok(Some(match (builtin, &*subject, &mut *args) {
            (_, Datum::Foreign(_), _) if builtin != Builtin::Pointer => return Ok(None),
            (Builtin::TypeOf, _, []) => subject.type_name().into(),
            (Builtin::ToString, _, []) => self.text_of(subject)?,
            (Builtin::Print, _, []) => {
                let text = match subject {
                    Datum::Entity(..)
                    | Datum::State(_)
                    | Datum::Array(_)
                    | Datum::KeptArray(_)
                    | Datum::Map(_)
                    | Datum::KeptMap(_) => {
                        self.runtime.describe(subject, crate::base::limits::VALUE_BYTES).into()
                    }
                    _ => self.text_of(subject)?,
                };
                self.runtime.print(text.text().unwrap_or(""));
                Datum::Nothing
            }
            (Builtin::Pointer, name, []) => {
                let at = self.site_of_this_call().first_at;
                let name = name.text().ok_or_else(|| mismatch("string", name, at))?;
                rhai::FnPtr::new(name).map_err(|error| placed(error, at))?;
                Closure::named(name.into())
            }
            (Builtin::Curry, Datum::Closure(closure), more) => {
                let mut closure = Closure::clone(closure);
                closure.curried.extend(more.iter_mut().map(Datum::take));
                Datum::Closure(Rc::new(closure))
            }
            (Builtin::Curry, other, _) => return Err(mismatch("Fn", other, self.at())),
            (_, Datum::Array(_) | Datum::KeptArray(_), _) => return self.of_array(builtin, subject, args),
            (_, Datum::Map(_) | Datum::KeptMap(_), _) => return self.of_map(builtin, subject, args),
            (_, Datum::Short(_) | Datum::Long(_), _) => return self.of_text(builtin, subject, args),
            (_, number, []) => return Ok(builtin.of_number(number)),
            (_, a, [b]) => return Ok(builtin.of_two_numbers(a, b)),
            _ => return Ok(None),
        }))
    }

    fn site_of_this_call(&self) -> &crate::script::compile::code::Site {
        use crate::script::compile::code::Op;
        let (Op::Library(.., site) | Op::Invoke(.., site)) = self.now.code.ops[self.now.next as usize - 1]
        else {
            unreachable!("only these call `Fn`")
        };
        &self.now.code.sites[usize::from(site)]
    }

    fn text_of(&self, value: &Datum) -> Raised<Datum> {
        let mut draft = Draft::default();
        self.write(&mut draft, value).map(|()| draft.finish())
    }
}
