//! Statements: variables, branches, loops and `try`. In Rhai each has a value too.

use rhai::{ASTFlags, Expr, FlowControl, Ident, Position, RangeCase, Stmt, SwitchCasesCollection};

use super::Built;
use super::builder::{Builder, Jumps, Loop, To, refuse};
use super::code::{Entry, Form, Guard, Op, Operator, Path, Reg, Src, Switch};
use crate::base::Ordered;
use crate::script::Datum;
use crate::script::vm::Builtin;

impl Builder<'_> {
    pub fn block(&mut self, statements: &[Stmt], to: To) -> Built {
        let Some((last, rest)) = statements.split_last() else { return self.nothing(to, Position::NONE) };
        let (free, locals) = (self.free, self.locals.len());
        for statement in rest {
            self.statement(statement, To::Nowhere)?;
        }
        self.statement(last, to)?;
        self.free = free;
        self.locals.truncate(locals);
        Ok(())
    }

    pub fn statement(&mut self, statement: &Stmt, to: To) -> Built {
        let (mut free, at) = (self.free, statement.position());
        let is_silent = matches!(
            statement,
            Stmt::Block(_) | Stmt::Noop(_) | Stmt::Share(_) | Stmt::While(..) | Stmt::For(..)
        );
        if !is_silent && !super::expression::makes_a_closure(statement) {
            self.line(at);
        }
        let is_loop = usize::from(matches!(statement, Stmt::While(..) | Stmt::Do(..) | Stmt::For(..)));
        self.in_loops += is_loop;
        match statement {
            Stmt::Expr(expression) => self.expression(expression, to)?,
            Stmt::FnCall(call, _) => self.call(call, at, to)?,
            Stmt::Block(block) => self.block(block.statements(), to)?,
            Stmt::If(flow, _) => self.branch(flow, to)?,
            Stmt::Switch(switch, _) => self.switch(&switch.0, &switch.1, to)?,
            Stmt::While(flow, _) => self.repeat(flow, true, true, at, to)?,
            Stmt::Do(flow, flags, _) => {
                self.repeat(flow, false, !flags.contains(ASTFlags::NEGATED), at, to)?
            }
            Stmt::For(each, _) => self.each(&each.0, each.1.as_ref(), &each.2, at, to)?,
            Stmt::TryCatch(flow, _) => self.attempt(flow, at, to)?,
            Stmt::BreakLoop(value, flags, _) => {
                self.leave(value.as_deref(), flags.contains(ASTFlags::BREAK), at)?
            }
            Stmt::Return(value, flags, _) => {
                let nothing = Expr::Unit(at);
                let value = value.as_deref().unwrap_or(&nothing);
                if flags.contains(ASTFlags::BREAK) {
                    let thrown = self.operand(value)?;
                    self.emit(Op::Throw(thrown), at);
                } else if self.declares {
                    return refuse("it returns from the top of the file", at);
                } else {
                    self.expression(value, To::Caller)?;
                }
            }
            _ => {
                match statement {
                    Stmt::Var(variable, flags, _) => {
                        let reg = self.fresh(&variable.1)?;
                        self.declare(&variable.0.name, reg, flags.contains(ASTFlags::CONSTANT));
                        free += 1;
                    }
                    Stmt::Assignment(both) => self.assignment(&both.0, &both.1.lhs, &both.1.rhs)?,
                    Stmt::Share(names) => names.iter().for_each(|name| self.share(&name.0.name, name.0.pos)),
                    // Imports are linked as the file is loaded.
                    Stmt::Import(import, _) if self.home.script.links.imported(&import.1.name).is_some() => {}
                    Stmt::Noop(_) => {}
                    _ => return refuse("it uses `export`, or an `import` that was not linked", at),
                }
                self.nothing(to, at)?;
            }
        }
        self.in_loops -= is_loop;
        self.free = free;
        Ok(())
    }

    fn share(&mut self, name: &str, at: Position) {
        if let Some(local) = self.local(name).cloned() {
            if !local.may_be_shared && !self.shared.contains(&local.number) {
                self.shared.push(local.number);
            }
            self.emit(Op::Share(local.reg), at);
        }
    }

    /// Ends one way through a branch. After a `return` there is nothing to jump over.
    fn join(&mut self, to: To, ends: &mut Jumps) {
        if to != To::Caller {
            ends.push(self.jump());
        }
    }

    fn branch(&mut self, flow: &FlowControl, to: To) -> Built {
        let (skips, mut ends) = (self.condition(&flow.expr, false)?, Jumps::new());
        self.block(flow.body.statements(), to)?;
        if !flow.branch.is_empty() || to != To::Nowhere {
            self.join(to, &mut ends);
        }
        self.land(&skips);
        self.block(flow.branch.statements(), to)?;
        self.land(&ends);
        Ok(())
    }

    fn switch(&mut self, subject: &Expr, switch: &SwitchCasesCollection, to: To) -> Built {
        let (reg, at) = (self.fresh(subject)?, subject.position());
        let table = self.code.switches.len();
        let sort = self.sort_of_cases(switch);
        self.code.switches.push(Switch { cases: Default::default(), sort });
        self.emit(Op::Switch(reg, table as Entry), at);
        let mut entries = vec![Jumps::new(); switch.expressions.len()];
        let is_guarded = |arm: usize| !matches!(switch.expressions[arm].lhs, Expr::BoolConstant(true, _));

        let unmatched = self.here();
        for range in &switch.ranges {
            let (low, high) = match range {
                RangeCase::ExclusiveInt(range, _) => (range.start, range.end),
                RangeCase::InclusiveInt(range, _) => (*range.start(), *range.end()),
            };
            let (bounds, _) = (self.constant(low.into()), self.constant(high.into()));
            let outside = self.emit(Op::JumpOutside(reg, bounds, range.is_inclusive(), 0), at);
            entries[range.index()].extend(self.condition(&switch.expressions[range.index()].lhs, true)?);
            self.land(&[outside]);
        }
        let mut ends = Jumps::new();
        match switch.def_case {
            Some(arm) => entries[arm].push(self.jump()),
            None => {
                self.nothing(to, at)?;
                self.join(to, &mut ends);
            }
        }

        // In the order of the file, so that the code is the same in every build.
        let mut cases: Vec<(&[usize], u64)> =
            switch.cases.iter().map(|(hash, case)| (&case.blocks[..], *hash)).collect();
        cases.order_by(Ord::cmp);
        for (arms, hash) in cases.iter().filter(|case| is_guarded(case.0[0])) {
            let label = self.here();
            self.code.switches[table].cases.insert(*hash, label);
            for &arm in *arms {
                entries[arm].extend(self.condition(&switch.expressions[arm].lhs, true)?);
            }
            self.emit(Op::Jump(unmatched), at);
        }
        for (arm, jumps) in entries.iter().enumerate() {
            let label = self.here();
            let direct = cases.iter().filter(|case| case.0[0] == arm && !is_guarded(arm));
            self.code.switches[table].cases.extend(direct.map(|case| (case.1, label)));
            self.land(jumps);
            self.expression(&switch.expressions[arm].rhs, to)?;
            self.join(to, &mut ends);
        }
        self.land(&ends);
        Ok(())
    }

    /// Rhai's parser keeps no case's value, so this goes by the character before each `=>`.
    fn sort_of_cases(&self, switch: &SwitchCasesCollection) -> Option<&'static str> {
        // Finding a place walks the file.
        const LONGEST_FILE: usize = 64 * 1024;
        if self.home.script.source.file.text.len() > LONGEST_FILE {
            return None;
        }
        let arms = switch.expressions.iter().enumerate().filter(|arm| Some(arm.0) != switch.def_case);
        let sort = |(_, arm): (usize, &rhai::BinaryExpr)| {
            let place = self.home.script.place(arm.rhs.start_position())?;
            let case = place.file.text[..place.span.start].rsplit_once("=>")?.0.trim_end();
            let digits = case.trim_end_matches(|c: char| c.is_ascii_digit());
            match (case.chars().next_back()?, digits.chars().next_back()?) {
                _ if !matches!(arm.lhs, Expr::BoolConstant(true, _)) => None,
                ('"', _) => Some("string"),
                ('\'', _) => Some("char"),
                ('0'..='9', before) if before != '.' => Some("i64"),
                _ => None,
            }
        };
        let mut sorts = arms.map(sort);
        let first = sorts.next()??;
        sorts.all(|sort| sort == Some(first)).then_some(first)
    }

    /// Compiles a loop's body, and returns its `break`s and `continue`s.
    fn loop_body(&mut self, flow: &FlowControl, to: To) -> Built<Loop> {
        self.loops.push(Loop { to, breaks: Jumps::new(), continues: Jumps::new() });
        self.block(flow.body.statements(), To::Nowhere)?;
        Ok(self.loops.pop().expect("it was pushed above"))
    }

    /// `while`, `loop` and `do`. The test comes last, so that a turn takes one jump.
    fn repeat(&mut self, flow: &FlowControl, tests_first: bool, truth: bool, at: Position, to: To) -> Built {
        let first = self.emit(Op::Jump(0), at);
        let start = self.here();
        let Loop { breaks, continues, .. } = self.loop_body(flow, to)?;
        // In Rhai, `continue` in a `do` skips the test.
        let entry = if tests_first { self.here() } else { start };
        self.aim(&[&[first], &continues[..]].concat(), entry);
        self.line(flow.expr.start_position().or_else(at));
        let again = match flow.expr {
            Expr::Unit(_) if tests_first => vec![self.emit(Op::Jump(0), at)],
            _ => self.condition(&flow.expr, truth)?,
        };
        self.aim(&again, start);
        self.nothing(to, at)?;
        self.land(&breaks);
        Ok(())
    }

    fn each(
        &mut self,
        name: &Ident,
        counter: Option<&Ident>,
        flow: &FlowControl,
        at: Position,
        to: To,
    ) -> Built {
        self.line(at);
        let (source, cursor) = (self.temporary(at)?, self.temporary(at)?);
        let range = self.range(&flow.expr);
        match range {
            Some((_, from, end)) => {
                self.expression(from, To::Reg(cursor))?;
                self.expression(end, To::Reg(source))?;
            }
            None => self.expression(&flow.expr, To::Reg(source))?,
        }
        if let Some(Op::Library(result, .., site)) = self.code.ops.last().copied()
            && result == source
            && range.is_none()
        {
            self.code.sites[usize::from(site)].callee.stay_as_text();
        }
        let locals = self.locals.len();
        let mut counting = None;
        if let Some(counter) = counter {
            let (count, before) = (self.temporary(at)?, self.constant(Datum::Int(-1)));
            self.emit(Op::Load(count, before), at);
            counting = Some((count, self.loop_variable(counter)?));
        }
        let (variable, may_be_shared) = self.loop_variable(name)?;
        let item = if may_be_shared { self.temporary(at)? } else { variable };
        let first = match range {
            Some((operator, ..)) => self.emit(Op::Count(source, operator, 0), flow.expr.position()),
            None => self.emit(Op::Iterate(source, 0), flow.expr.start_position()),
        };

        let start = self.here();
        if let Some((count, (counter, may_be_shared))) = counting {
            let (one, from) = (self.constant(Datum::Int(1)), Src { reg: count, is_last: false });
            self.emit(Op::AddK(count, from, one, Form::Plain), at);
            self.store(counter, may_be_shared, from, at);
        }
        if may_be_shared {
            self.store(variable, true, Src { reg: item, is_last: true }, at);
        }
        let Loop { breaks, continues, .. } = self.loop_body(flow, to)?;
        self.land(&continues);
        self.locals.truncate(locals);
        self.line(at);
        self.land(&[first]);
        self.emit(Op::Next(item, source, start), at);
        self.nothing(to, at)?;
        self.land(&breaks);
        if range.is_none() {
            self.emit(Op::Clear(source), at);
        }
        Ok(())
    }

    /// All the turns of a loop have one variable, which its closures share.
    fn loop_variable(&mut self, name: &Ident) -> Built<(Reg, bool)> {
        let reg = self.temporary(name.pos)?;
        let may_be_shared = self.declare(&name.name, reg, false).may_be_shared;
        if may_be_shared {
            self.emit(Op::Clear(reg), name.pos);
        }
        Ok((reg, may_be_shared))
    }

    fn store(&mut self, reg: Reg, may_be_shared: bool, value: Src, at: Position) {
        let root = Src { reg, is_last: false };
        let op = match may_be_shared {
            true => Op::Assign(self.path(Path { root, links: [].into(), operator: None }), value),
            false => Op::Move(reg, value),
        };
        self.emit(op, at);
    }

    /// The two ends of `a..b` or `a..=b`.
    pub fn range<'e>(&self, expression: &'e Expr) -> Option<(Operator, &'e Expr, &'e Expr)> {
        let Expr::FnCall(call, _) = expression else { return None };
        let [from, end] = &call.args[..] else { return None };
        let operator = Operator::written(&call.name).filter(|_| call.is_operator_call())?;
        matches!(operator, Operator::Until | Operator::Through).then_some((operator, from, end))
    }

    fn leave(&mut self, value: Option<&Expr>, is_break: bool, at: Position) -> Built {
        let Some(to) = self.loops.last().map(|inner| inner.to) else {
            return refuse("it breaks out of no loop", at);
        };
        match value {
            Some(value) => self.expression(value, if is_break { to } else { To::Nowhere })?,
            None if is_break => self.nothing(to, at)?,
            None => {}
        }
        let jump = self.emit(Op::Jump(0), at);
        if let Some(inner) = self.loops.last_mut() {
            if is_break { &mut inner.breaks } else { &mut inner.continues }.push(jump);
        }
        Ok(())
    }

    fn attempt(&mut self, flow: &FlowControl, at: Position, to: To) -> Built {
        let (error, variable) = (self.temporary(at)?, self.temporary(at)?);
        let (start, locals, mut ends) = (self.code.ops.len(), self.locals.len(), Jumps::new());
        self.tries += 1;
        self.block(flow.body.statements(), to)?;
        self.tries -= 1;
        self.join(to, &mut ends);
        let catch = self.code.ops.len();
        self.code.guards.push(Guard { covers: start..catch, error, catch: Some(self.here()) });
        if let Expr::Variable(name, ..) = &flow.expr {
            self.declare(&name.1, variable, false);
        }
        self.block(flow.branch.statements(), To::Nowhere)?;
        self.locals.truncate(locals);
        self.code.guards.push(Guard { covers: catch..self.code.ops.len(), error, catch: None });
        self.nothing(to, at)?;
        self.land(&ends);
        Ok(())
    }
}

impl super::code::Callee {
    /// A loop goes through text by itself, so it needs no `chars()`.
    fn stay_as_text(&mut self) {
        if let Self::Library(builtin @ Builtin::Chars) = self {
            *builtin = Builtin::SameText;
        }
    }
}
