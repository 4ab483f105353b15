//! Expressions: values, operators and conditions.

use std::rc::Rc;

use rhai::{Expr, FnCallExpr, FnPtr, OpAssignment, Position, Stmt};

use super::Built;
use super::builder::{Builder, Jumps, THIS, To, refuse};
use super::code::{Form, Op, Operator, Reg, Src, Test};
use crate::script::Datum;
use crate::script::run::datum::Closure;
use crate::script::vm::Builtin;
use crate::world::Table;

/// Items of an array that are worked out before any is put in it.
const ITEMS_AT_ONCE: usize = 16;

/// Whether it is the part of a closure that Rhai's parser writes to give it its variables.
pub fn makes_a_closure(statement: &Stmt) -> bool {
    matches!(statement, Stmt::Expr(inner) if matches!(&**inner, Expr::FnCall(call, _) if captures(call).is_some()))
}

pub fn captures(call: &FnCallExpr) -> Option<(FnPtr, &[Expr])> {
    match &call.args[..] {
        [Expr::DynamicConstant(closure, _), variables @ ..] if call.name == "curry" => {
            Some((closure.read_lock::<FnPtr>()?.clone(), variables))
        }
        _ => None,
    }
}

/// Whether working it out could change a variable.
pub fn has_effects(expression: &Expr) -> bool {
    match expression {
        Expr::Stmt(_) => true,
        Expr::FnCall(call, _) => Builtin::named(&call.name).changes() || call.args.iter().any(has_effects),
        Expr::MethodCall(..) => true,
        Expr::Dot(both, ..) | Expr::Index(both, ..) => has_effects(&both.lhs) || has_effects(&both.rhs),
        Expr::Array(items, _) | Expr::InterpolatedString(items, _) => items.iter().any(has_effects),
        Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => items.iter().any(has_effects),
        Expr::Map(map, _) => map.0.iter().any(|entry| has_effects(&entry.1)),
        _ => false,
    }
}

fn is_a_test(expression: &Expr) -> bool {
    match expression {
        Expr::FnCall(call, _) => is_a_test_call(call),
        _ => matches!(expression, Expr::And(..) | Expr::Or(..)),
    }
}

pub fn is_a_test_call(call: &FnCallExpr) -> bool {
    call.is_operator_call() && (call.name == "!" || Test::written(&call.name).is_some())
}

impl Builder<'_> {
    /// The value of a literal, a setting or a function's name.
    pub fn known(&self, expression: &Expr) -> Option<Datum> {
        Some(match expression {
            Expr::Unit(_) => Datum::Nothing,
            Expr::BoolConstant(truth, _) => Datum::Bool(*truth),
            Expr::IntegerConstant(number, _) => Datum::Int(*number),
            Expr::FloatConstant(number, _) => Datum::Float(**number),
            Expr::CharConstant(letter, _) => Datum::Char(*letter),
            Expr::StringConstant(text, _) => text.as_str().into(),
            Expr::DynamicConstant(value, _) => Datum::import(value).ok()?,
            Expr::Array(items, _) if !items.is_empty() => {
                items.iter().map(|item| self.known(item)).collect::<Option<_>>()?
            }
            Expr::Map(map, _) => {
                let entries = map.0.iter().map(|(key, item)| Some((&key.name, self.known(item)?)));
                entries.collect::<Option<Table<Datum>>>()?.into()
            }
            Expr::Variable(variable, ..) => {
                let (_, name, module, _) = &**variable;
                match &module.path[..] {
                    [] if self.local(name).is_some() => return None,
                    [] => match self.home.unit.visible.settings.get(name.as_str()) {
                        Some(setting) => setting.into(),
                        None if self.has_function(name) => Closure::named(name.clone()),
                        None => return None,
                    },
                    [alias] => {
                        self.home.script.links.imported(&alias.name)?.settings.get(name.as_str())?.into()
                    }
                    _ => return None,
                }
            }
            _ => return None,
        })
    }

    pub fn is_variable(&self, expression: &Expr) -> bool {
        matches!(expression, Expr::Variable(..)) || self.register_of(expression).is_some()
    }

    /// The register of `this`, or of a variable that no closure shares.
    pub fn register_of(&self, expression: &Expr) -> Option<Reg> {
        match expression {
            Expr::ThisPtr(_) if self.has_this => Some(THIS),
            Expr::Variable(variable, ..) if variable.2.is_empty() => {
                self.local(&variable.1).filter(|local| !local.may_be_shared).map(|local| local.reg)
            }
            _ => None,
        }
    }

    /// Puts a value in the next free register.
    pub fn fresh(&mut self, expression: &Expr) -> Built<Reg> {
        let reg = self.temporary(expression.position())?;
        self.expression(expression, To::Reg(reg))?;
        Ok(reg)
    }

    pub fn operand(&mut self, expression: &Expr) -> Built<Src> {
        self.operand_before(expression, false)
    }

    /// A variable is read where it is, unless it could change before it is used.
    pub fn operand_before(&mut self, expression: &Expr, effects: bool) -> Built<Src> {
        Ok(match self.register_of(expression) {
            Some(reg) if !effects => Src { reg, is_last: false },
            _ => Src { reg: self.fresh(expression)?, is_last: true },
        })
    }

    fn operands(&mut self, left: &Expr, right: &Expr) -> Built<(Src, Src)> {
        // In a file with `**`, Rhai calls operators as functions, and reads a first variable last.
        if self.is_variable(left) && self.home.script.uses_power() {
            let right = self.operand(right)?;
            return Ok((self.operand(left)?, right));
        }
        Ok((self.operand_before(left, has_effects(right))?, self.operand(right)?))
    }

    /// Puts values in a row of registers, and returns the first.
    pub fn row<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr>) -> Built<Reg> {
        let first = self.free as Reg;
        for item in items {
            self.fresh(item)?;
        }
        Ok(first)
    }

    pub fn expression(&mut self, expression: &Expr, to: To) -> Built {
        let (free, at) = (self.free, expression.position());
        match (self.known(expression), self.register_of(expression)) {
            (Some(Datum::Nothing), _) => self.nothing(to, at)?,
            (Some(value), _) => self.load(value, at, to)?,
            (_, Some(reg)) => self.pass(Src { reg, is_last: false }, to, at)?,
            _ => self.work_out(expression, at, to)?,
        }
        self.free = free;
        Ok(())
    }

    fn work_out(&mut self, expression: &Expr, at: Position, to: To) -> Built {
        match expression {
            Expr::ThisPtr(_) => drop(self.emit(Op::NoThis, at)),
            Expr::Variable(variable, ..) => match self.local(&variable.1).filter(|_| variable.2.is_empty()) {
                Some(local) => {
                    let shared = local.reg;
                    self.produce(to, at, &|reg| Op::Unshare(reg, shared))?;
                }
                None => return refuse(format!("there is no variable `{}`", variable.1), at),
            },
            Expr::Stmt(block) => self.block(block.statements(), to)?,
            Expr::FnCall(call, _) => self.call(call, at, to)?,
            Expr::Dot(..) | Expr::Index(..) => self.chain(expression, to)?,
            Expr::And(..) | Expr::Or(..) => {
                let unless = self.condition(expression, false)?;
                self.truth(&unless, at, to)?;
            }
            Expr::Coalesce(choices, _) => {
                let (reg, mut found) = (self.temporary(at)?, Jumps::new());
                for choice in choices.iter() {
                    self.expression(choice, To::Reg(reg))?;
                    found.push(self.emit(Op::JumpNothing(Src { reg, is_last: false }, false, 0), at));
                }
                self.land(&found);
                self.pass(Src { reg, is_last: true }, to, at)?;
            }
            Expr::Array(items, _) => self.array(items, at, to)?,
            Expr::Map(map, _) => {
                let keys: Table<Datum> = map.0.iter().map(|entry| (&entry.0.name, Datum::Nothing)).collect();
                let (first, keys) =
                    (self.row(map.0.iter().map(|entry| &entry.1))?, self.constant(keys.into()));
                self.produce(to, at, &|reg| Op::Map(reg, first, keys))?;
            }
            Expr::InterpolatedString(parts, _) => {
                let is_blank =
                    |part: &&Expr| matches!(part, Expr::StringConstant(text, _) if text.is_empty());
                let first = self.row(parts.iter().filter(|part| !is_blank(part)))?;
                let count = self.free as Reg - first;
                self.produce(to, at, &|reg| Op::Text(reg, first, count))?;
            }
            _ => return refuse("it uses syntax that is not compiled", at),
        }
        Ok(())
    }

    pub fn load(&mut self, value: Datum, at: Position, to: To) -> Built {
        if to == To::Nowhere {
            return Ok(());
        }
        if let Some(number) = value.whole().and_then(|number| number.try_into().ok()) {
            return self.produce(to, at, &|reg| Op::Whole(reg, number));
        }
        let constant = self.constant(value);
        self.produce(to, at, &|reg| Op::Load(reg, constant))
    }

    fn array(&mut self, items: &[Expr], at: Position, to: To) -> Built {
        if items.len() <= ITEMS_AT_ONCE {
            let first = self.row(items)?;
            return self.produce(to, at, &|reg| Op::Array(reg, first, items.len() as u8));
        }
        let (whole, part) = (self.temporary(at)?, self.temporary(at)?);
        let last = |reg| Src { reg, is_last: true };
        self.emit(Op::Array(whole, whole, 0), at);
        for items in items.chunks(ITEMS_AT_ONCE) {
            self.array(items, at, To::Reg(part))?;
            self.emit(Op::Add(whole, last(whole), last(part), Form::Update), at);
            self.free = usize::from(part) + 1;
        }
        self.pass(last(whole), to, at)
    }

    pub fn closure(&mut self, function: &FnPtr, variables: &[Expr], at: Position, to: To) -> Built {
        let first = self.free as Reg;
        for variable in variables {
            let shared = if let Expr::Variable(name, ..) = variable { self.local(&name.1) } else { None };
            match shared.map(|local| Src { reg: local.reg, is_last: false }) {
                Some(shared) => self.produce(To::Nowhere, at, &|reg| Op::Move(reg, shared))?,
                None => drop(self.fresh(variable)?),
            }
        }
        let closure = Closure::new(function.fn_name().into(), Vec::new());
        if let Some(index) = self.home.script.closure_named(function.fn_name()) {
            let captures = &self.home.unit.captures[index];
            captures.set(captures.get().max(Some(variables.len())));
            closure.found.set((self.home.script.number, index));
        }
        let closure = self.constant(Datum::Closure(Rc::new(closure)));
        self.produce(to, at, &|reg| Op::Closure(reg, first, variables.len() as u8, closure))
    }

    /// Gives `true`, or `false` after one of the jumps.
    pub fn truth(&mut self, unless: &[usize], at: Position, to: To) -> Built {
        self.load(Datum::Bool(true), at, to)?;
        let end = self.jump();
        self.land(unless);
        self.load(Datum::Bool(false), at, to)?;
        self.land(&[end]);
        Ok(())
    }

    /// Returns the jumps that are taken when it comes out as `truth`.
    pub fn condition(&mut self, expression: &Expr, truth: bool) -> Built<Jumps> {
        let (free, at) = (self.free, expression.position());
        let jumps = match expression {
            Expr::BoolConstant(known, _) => {
                Vec::from_iter((*known == truth).then(|| self.emit(Op::Jump(0), at)))
            }
            Expr::And(parts, _) | Expr::Or(parts, _) => {
                let decisive = matches!(expression, Expr::Or(..));
                let (mut jumps, mut skips) = (Jumps::new(), Jumps::new());
                for (index, part) in parts.iter().enumerate() {
                    match truth == decisive || index + 1 == parts.len() {
                        true => jumps.extend(self.condition(part, truth)?),
                        false => skips.extend(self.condition(part, decisive)?),
                    }
                }
                self.land(&skips);
                jumps
            }
            Expr::FnCall(call, _) if is_a_test_call(call) => self.test(call, truth, at)?,
            _ => {
                let value = self.operand(expression)?;
                vec![self.emit(Op::JumpBool(value, truth, false, 0), at)]
            }
        };
        self.free = free;
        Ok(jumps)
    }

    /// A comparison, or a `!`.
    pub fn test(&mut self, call: &FnCallExpr, truth: bool, at: Position) -> Built<Jumps> {
        let op = match (&call.args[..], Test::written(&call.name)) {
            ([left, right], Some(test)) => {
                let (mut left, mut right, mut test) = (left, right, test.when(truth));
                if self.known(left).is_some() {
                    (left, right, test) = (right, left, test.swapped());
                }
                match self.known(right) {
                    Some(Datum::Nothing) if call.name == "==" || call.name == "!=" => {
                        Op::JumpNothing(self.operand(left)?, truth == (call.name == "=="), 0)
                    }
                    Some(Datum::Int(number @ -32_000..=32_000)) => {
                        Op::JumpIfWhole(test, self.operand(left)?, number as i16, 0)
                    }
                    Some(known) => Op::JumpIfK(test, self.operand(left)?, self.constant(known), 0),
                    None => self.operands(left, right).map(|(a, b)| Op::JumpIf(test, a, b, 0))?,
                }
            }
            _ if is_a_test(&call.args[0]) => return self.condition(&call.args[0], !truth),
            _ => Op::JumpBool(self.operand(&call.args[0])?, !truth, true, 0),
        };
        Ok(vec![self.emit(op, at)])
    }

    pub fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr, at: Position, to: To) -> Built {
        let is_number = |side| self.known(side).is_some_and(|known| known.number().is_some());
        let (left, right, form) = match operator {
            Operator::Add | Operator::Mul if is_number(left) => (right, left, Form::Swapped),
            _ => (left, right, Form::Plain),
        };
        self.arithmetic(operator, left, right, form, at, to)
    }

    fn arithmetic(
        &mut self,
        operator: Operator,
        left: &Expr,
        right: &Expr,
        form: Form,
        at: Position,
        to: To,
    ) -> Built {
        type With<B> = fn(Reg, Src, B, Form) -> Op;
        let (with_register, with_constant): (With<Src>, With<u16>) = match operator {
            Operator::Add => (Op::Add, Op::AddK),
            Operator::Sub => (Op::Sub, Op::SubK),
            Operator::Mul => (Op::Mul, Op::MulK),
            Operator::Div => (Op::Div, Op::DivK),
            Operator::Rem => (Op::Rem, Op::RemK),
            _ => {
                let (a, b) = self.sides(left, right, form)?;
                return self.produce(to, at, &|reg| Op::Binary(reg, a, b, form, operator));
            }
        };
        if let (Some(Datum::Int(number @ -32_000..=32_000)), Operator::Add | Operator::Sub) =
            (self.known(right), operator)
        {
            let (a, op) =
                (self.operand(left)?, if operator == Operator::Add { Op::AddWhole } else { Op::SubWhole });
            return self.produce(to, at, &|reg| op(reg, a, number as i16, form));
        } else if let Some(known) = self.known(right) {
            let (a, constant) = (self.operand(left)?, self.constant(known));
            return self.produce(to, at, &|reg| with_constant(reg, a, constant, form));
        }
        let (a, b) = self.sides(left, right, form)?;
        self.produce(to, at, &|reg| with_register(reg, a, b, form))
    }

    /// `a += b` changes `a` where it is, once `b` is known.
    fn sides(&mut self, left: &Expr, right: &Expr, form: Form) -> Built<(Src, Src)> {
        if form == Form::Update {
            Ok((self.operand(left)?, self.operand(right)?))
        } else {
            self.operands(left, right)
        }
    }

    pub fn assignment(&mut self, sign: &OpAssignment, place: &Expr, value: &Expr) -> Built {
        let at = sign.position();
        let operator = sign.get_op_assignment_info().and_then(|info| Operator::written(info.5));
        match (self.register_of(place).filter(|_| !self.is_constant(place)), operator) {
            (Some(reg), None) => self.expression(value, To::Reg(reg)),
            (Some(reg), Some(operator)) => {
                self.arithmetic(operator, place, value, Form::Update, at, To::Reg(reg))
            }
            (None, _) => self.assign_through(place, operator, value, at),
        }
    }
}
