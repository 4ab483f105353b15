//! Asks Rhai for one operation that the machine does not have, or that is an error.

use rhai::{
    ASTFlags, BinaryExpr, Dynamic, EvalAltResult, EvalContext, Expr, OpAssignment, Position, Stmt, StmtBlock,
};

use super::{Machine, Raised, placed};
use crate::script::Datum;
use crate::script::compile::code::{Link, Operator, Site, Step};

/// What one such question counts as, in instructions, besides the values that it copies.
const ASKING: usize = 8;

/// How a call treats its first argument.
#[derive(Default)]
pub struct Manner {
    pub is_method: bool,
    /// It is copied back afterwards.
    pub changes: bool,
    pub is_constant: bool,
    /// Rhai's evaluator may run a script's function, on the native stack.
    pub runs_script: bool,
}

impl From<&Site> for Manner {
    fn from(site: &Site) -> Self {
        Self { is_method: site.is_method, is_constant: site.is_constant, ..Self::default() }
    }
}

impl Machine<'_> {
    fn with_rhai(
        &self,
        this: Option<&mut Dynamic>,
        runs_script: bool,
        work: &mut dyn FnMut(&mut EvalContext) -> Raised<Dynamic>,
    ) -> Raised<Dynamic> {
        self.bill(ASKING)?;
        let _room = self.raise(runs_script.then(|| self.runtime.room_for_rhai()).transpose())?;
        let outcome = self.runtime.with_frame(self.now.home, self.now.level.into(), this, work);
        outcome.map_err(|mut error| match *error {
            EvalAltResult::ErrorDataRace(..) => error,
            // An error from inside a function takes the place of its call.
            _ if runs_script && error.is_system_exception() => {
                error.set_position(self.at());
                error
            }
            // The library's own call of a closure had no place to pass on.
            EvalAltResult::ErrorInFunctionCall(_, _, ref mut inner, _)
                if matches!(**inner, EvalAltResult::ErrorInFunctionCall(.., at) if at.is_none())
                    && runs_script =>
            {
                inner.set_position(self.at());
                placed(error, self.at())
            }
            _ => placed(error, self.at()),
        })
    }

    fn export(&self, value: &Datum) -> Raised<Dynamic> {
        self.bill(value.bytes().map_or(0, <[u8]>::len) / super::operators::TEXT_PER_INSTRUCTION)?;
        self.raise(value.export())
    }

    fn import(&self, value: &Dynamic) -> Raised<Datum> {
        self.raise(Datum::import(value))
    }

    pub(super) fn ask(&self, name: &str, args: &mut [Datum], manner: Manner) -> Raised<Datum> {
        let mut values: Vec<Dynamic> = args.iter().map(|arg| self.export(arg)).collect::<Raised<_>>()?;
        if manner.is_constant {
            values[0] = values[0].take().into_read_only();
        }
        let outcome = self.with_rhai(None, manner.runs_script, &mut |context| {
            let mut values: Vec<&mut Dynamic> = values.iter_mut().collect();
            context.call_fn_raw(name, manner.is_method || manner.changes, manner.is_method, &mut values)
        });
        if manner.changes {
            args[0] = self.import(&values[0])?;
        }
        self.import(&outcome?)
    }

    /// The same for a function that no script can replace.
    pub(super) fn ask_native(&self, name: &str, args: &mut [Datum]) -> Raised<Datum> {
        let mut values: Vec<Dynamic> = args.iter().map(|arg| self.export(arg)).collect::<Raised<_>>()?;
        self.import(&self.with_rhai(None, false, &mut |context| {
            context.call_native_fn_raw(name, false, &mut values.iter_mut().collect::<Vec<_>>())
        })?)
    }

    /// Evaluates a made-up expression about `this`.
    fn evaluate(&self, this: &mut Dynamic, expression: &Expr) -> Raised<Dynamic> {
        #[allow(deprecated, reason = "Rhai marks its low-level calls so; the version is locked")]
        self.with_rhai(Some(this), false, &mut |context| {
            context.eval_expression_tree_raw(&expression.into(), true)
        })
    }

    fn literal(&self, value: &Datum, at: Position) -> Raised<Expr> {
        Ok(Expr::DynamicConstant(self.export(value)?.into(), at))
    }

    /// `this.name` or `this[index]`.
    fn expression_for(&mut self, link: &Link) -> Raised<Expr> {
        let (lhs, index) = (Expr::ThisPtr(link.sign_at), self.index_of(link).unwrap_or_default());
        Ok(match &link.step {
            Step::Name(_, name) => {
                Expr::Dot(BinaryExpr { lhs, rhs: name.clone() }.into(), ASTFlags::empty(), link.sign_at)
            }
            _ => Expr::Index(
                BinaryExpr { lhs, rhs: self.literal(&index, link.at)? }.into(),
                ASTFlags::BREAK,
                link.sign_at,
            ),
        })
    }

    pub(super) fn ask_link(&mut self, from: &Datum, link: &Link) -> Raised<Datum> {
        let expression = self.expression_for(link)?;
        self.import(&self.evaluate(&mut self.export(from)?, &expression)?)
    }

    pub(super) fn ask_assignment(
        &mut self,
        place: &mut Datum,
        link: &Link,
        operator: Option<Operator>,
        value: &Datum,
    ) -> Raised {
        let target = self.expression_for(link)?;
        self.ask_to_assign(place, target, operator, value)
    }

    fn ask_to_assign(
        &self,
        place: &mut Datum,
        lhs: Expr,
        operator: Option<Operator>,
        value: &Datum,
    ) -> Raised {
        let at = self.at();
        let sign = match operator {
            Some(operator) => OpAssignment::new_op_assignment_from_base(operator.sign(), at),
            None => OpAssignment::new_assignment(at),
        };
        let statement = Stmt::Assignment((sign, BinaryExpr { lhs, rhs: self.literal(value, at)? }).into());
        let mut this = self.export(place)?;
        self.evaluate(&mut this, &Expr::Stmt(StmtBlock::new([statement], at, at).into())).map(drop)?;
        *place = self.import(&this)?;
        Ok(())
    }

    pub(super) fn ask_operator(
        &self,
        a: &mut Datum,
        operator: Operator,
        b: &Datum,
        is_update: bool,
    ) -> Raised {
        if is_update {
            return self.ask_to_assign(a, Expr::ThisPtr(self.at()), Some(operator), b);
        }
        *a = self.ask_native(operator.sign(), &mut [a.clone(), b.clone()])?;
        Ok(())
    }
}
