//! Calls. A name means the file's own function, or else a helper, a verb or one of Rhai's.

use rhai::{Expr, FnCallExpr, FnPtr, Position};

use super::builder::{Builder, THIS, To, refuse};
use super::code::{Callee, Entry, Op, Operator, Reg, Site, Src};
use super::expression::{captures, has_effects, is_a_test_call};
use super::{Built, place_in_unit};
use crate::script::run::datum::Closure;
use crate::script::vm::Builtin;

/// These look at the evaluator itself.
const NOT_COMPILED: [&str; 5] = ["is_def_var", "is_shared", "exit", "set_tag", "eval"];

impl Builder<'_> {
    pub fn has_function(&self, name: &str) -> bool {
        let script = self.home.script;
        script.named(name).is_some()
            || self.runtime.loaded().is_some_and(|catalog| catalog.helper(script, name, None).is_some())
    }

    pub fn site(&self, call: &FnCallExpr, is_method: bool, at: Position) -> Built<Site> {
        let (script, name, count) = (self.home.script, call.name.as_str(), call.args.len());
        if call.capture_parent_scope {
            return refuse(format!("it calls `{name}!`"), at);
        } else if script.has_typed_method(name) {
            return refuse(format!("`{name}` is a method of one type"), at);
        }
        let helper = || self.runtime.loaded()?.helper(script, name, Some(count));
        let callee = if let Some(alias) = call.namespace.path.first() {
            let other = script.links.imported(&alias.name).filter(|_| call.namespace.path.len() == 1);
            match other.and_then(|other| Some((other, other.function(name, count)?))) {
                Some((other, function)) => Callee::Imported(other.clone(), function.index),
                None if script.source.plugin.is_some() => return refuse("a plugin runs it", at),
                None => return refuse(format!("nothing is imported as `{}`", alias.name), at),
            }
        } else if let Some(function) = script.function(name, count) {
            Callee::Own(function.index)
        } else if let Some((number, uses_this)) = helper() {
            Callee::Helper(number, uses_this)
        } else if let Some(verb) = self.runtime.verb(name, count + usize::from(is_method)) {
            Callee::Verb(verb)
        } else if NOT_COMPILED.contains(&name) || (name == "curry" && !is_method) {
            return refuse(format!("it uses `{name}`"), at);
        } else if name == "call" && (is_method || count > 0) {
            Callee::Pointer
        } else {
            Callee::Library(Builtin::named(name))
        };
        Ok(Site {
            name: call.name.clone(),
            key: name.into(),
            writes_back: matches!(callee, Callee::Verb(_) | Callee::Library(_)),
            callee,
            count: count as u8,
            is_method,
            is_constant: false,
            first_at: call.args.first().map_or(Position::NONE, |first| match is_method {
                true => first.position(),
                false => first.start_position(),
            }),
        })
    }

    pub fn add_site(&mut self, site: Site) -> Entry {
        self.code.sites.push(site);
        (self.code.sites.len() - 1) as Entry
    }

    /// Emits a call whose subject, if any, is at `base`, with the arguments after it.
    pub fn invoke(&mut self, site: Site, base: Reg, result: Reg, at: Position) {
        let entry = self.code.sites.len() as Entry;
        let op = match site.callee {
            Callee::Own(index) if !site.is_constant => Entry::try_from(place_in_unit(index, site.is_method))
                .ok()
                .map(|place| Op::Call(result, base, entry, place)),
            Callee::Verb(_) => Some(Op::Verb(result, base, entry)),
            _ => None,
        };
        self.add_site(site);
        self.emit(op.unwrap_or(Op::Invoke(result, base, entry)), at);
    }

    /// Emits a call of one of Rhai's own functions, with the other arguments from `rest` on.
    pub fn library(&mut self, site: Site, subject: Src, rest: Src, at: Position, to: To) -> Built {
        let Callee::Library(builtin) = site.callee else {
            unreachable!("only these have a subject in place")
        };
        let (others, is_constant) = (site.count - u8::from(!site.is_method), site.is_constant);
        let site = self.add_site(site);
        self.produce(to, at, &|reg| match (builtin, others) {
            (Builtin::Len, 0) => Op::Length(reg, subject, site),
            (Builtin::Push, 1) if !is_constant && !subject.is_last => Op::Push(reg, subject.reg, rest, site),
            (Builtin::Contains, 1) => Op::Has(reg, subject, rest, site),
            (_, 0) if builtin.is_maths() => Op::Maths(reg, subject, builtin, site),
            _ => Op::Library(reg, subject, rest, site),
        })
    }

    pub fn call(&mut self, call: &FnCallExpr, at: Position, to: To) -> Built {
        if let Some((function, variables)) = captures(call) {
            return self.closure(&function, variables, at, to);
        } else if is_a_test_call(call) {
            let unless = self.test(call, false, at)?;
            return self.truth(&unless, at, to);
        }
        match (&call.args[..], Operator::written(&call.name)) {
            ([left, right], Some(operator)) => return self.binary(operator, left, right, at, to),
            ([value], Some(Operator::Sub)) => {
                let value = self.operand(value)?;
                return self.produce(to, at, &|reg| Op::Negate(reg, value));
            }
            ([Expr::StringConstant(name, _)], _) if call.name == "Fn" && FnPtr::new(name.clone()).is_ok() => {
                return self.load(Closure::named(name.clone()), at, to);
            }
            _ => {}
        }
        let site = self.site(call, false, at)?;
        if let (Callee::Library(builtin), [first, rest @ ..]) = (&site.callee, &call.args[..]) {
            return self.call_library(*builtin, site, (first, rest), call.is_operator_call(), at, to);
        }
        let base = self.temporary(at)?;
        // Rhai reads a variable that comes first only after the other arguments.
        let reads_last = (!call.is_operator_call() || self.home.script.uses_power())
            && !matches!(site.callee, Callee::Pointer);
        match &call.args[..] {
            [first, rest @ ..] if reads_last && self.is_variable(first) => {
                let reg = self.temporary(at)?;
                self.row(rest)?;
                self.expression(first, To::Reg(reg))?;
            }
            all => drop(self.row(all)?),
        }
        // In `list = changed(list)` the function gets the only copy, and so can change it in place.
        if let To::Reg(reg) = to
            && (self.tries == 0 && reg != THIS && !self.runtime.traces_lines())
            && call.args.iter().any(|arg| self.register_of(arg) == Some(reg))
        {
            self.emit(Op::Clear(reg), at);
        }
        let result = if let To::Reg(reg) = to { reg } else { base };
        self.invoke(site, base, result, at);
        self.deliver(to, result, at);
        Ok(())
    }

    /// Rhai's own functions act on their first argument in place, as if it stood before a dot.
    fn call_library(
        &mut self,
        builtin: Builtin,
        mut site: Site,
        (first, rest): (&Expr, &[Expr]),
        is_operator: bool,
        at: Position,
        to: To,
    ) -> Built {
        if let (Builtin::Contains, Some((operator, from, end)), [item]) = (builtin, self.range(first), rest) {
            let row = self.row([from, end])?;
            self.emit(Op::Ends(row, operator), first.position());
            self.fresh(item)?;
            return self.produce(to, at, &|reg| Op::Within(reg, row, operator));
        }
        let is_variable = self.is_variable(first) && (!is_operator || self.home.script.uses_power());
        let (subject, others);
        if is_variable {
            let is_constant = self.is_constant(first);
            if builtin.changes() && !is_constant && self.register_of(first).is_none() {
                return refuse(format!("`{}` is given a variable that a closure shares", site.name), at);
            }
            site.is_constant = self.known(first).is_some();
            others = self.arguments(rest, false)?;
            subject = self.operand_before(first, is_constant && builtin.changes())?;
        } else {
            subject = self.operand_before(first, rest.iter().any(has_effects))?;
            others = self.arguments(rest, false)?;
        }
        self.library(site, subject, others, at, to)
    }

    /// The first of a row of arguments for one of Rhai's own functions, which only read them.
    pub fn arguments(&mut self, arguments: &[Expr], effects: bool) -> Built<Src> {
        match arguments {
            [only] => self.operand_before(only, effects),
            all => Ok(Src { reg: self.row(all)?, is_last: true }),
        }
    }
}
