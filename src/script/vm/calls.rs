//! Calls of functions, helpers, verbs and closures.

use rhai::EvalAltResult;
use smallvec::SmallVec;

use super::bridge::Manner;
use super::places::data_race;
use super::step::mismatch;
use super::{Builtin, Entered, Frame, Machine, Raised, window};
use crate::base::limits;
use crate::script::compile::Home;
use crate::script::compile::code::{Callee, Code, Reg, Site, Src};
use crate::script::load::helpers;
use crate::script::run::datum::Closure;
use crate::script::{Datum, Function, Script};

/// The closure that a map holds under a method's name.
fn held_closure(subject: &Datum, site: &Site) -> Option<std::rc::Rc<Closure>> {
    match subject {
        Datum::Map(map)
            if site.is_method && !matches!(site.callee, Callee::Pointer) && site.name != "curry" =>
        {
            if let Some(Datum::Closure(closure)) = map.find(&site.key) {
                Some(closure.clone())
            } else {
                None
            }
        }
        _ => None,
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(super) fn call_verb(&mut self, to: Reg, base: Reg, site: &'a Site) -> Raised {
        let (first, is_watched) = (usize::from(base) + 1, self.runtime.is_watched.get());
        let regs = window(&mut self.memory.stack, self.now.base);
        let values = &mut regs[first - usize::from(site.is_method)..first + usize::from(site.count)];
        let is_usual = !is_watched
            && self.memory.opened.is_empty()
            && !(site.is_method && matches!(values[0], Datum::Map(_)));
        let (Callee::Verb(verb), true) = (&site.callee, is_usual) else { return self.invoke(to, base, site) };
        let outcome = verb.call(self.runtime, values);
        values[usize::from(site.is_method)..].iter_mut().for_each(Datum::release);
        let value = self.raise(outcome)?;
        self.reg(to).set(value);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn invoke(&mut self, to: Reg, base: Reg, site: &'a Site) -> Raised {
        let (runtime, count) = (self.runtime, usize::from(site.count));
        if let Some(closure) = held_closure(self.reg(base), site) {
            return self.call_closure(&closure, to, base, true, 0, count);
        }
        // The subject, if there is one, and the arguments.
        let start = self.now.base as usize + usize::from(base) + usize::from(!site.is_method);
        let given = start..start + count + usize::from(site.is_method);
        if !self.memory.opened.is_empty() && !matches!(site.callee, Callee::Pointer) {
            Self::race_in(&self.memory.stack[given.end - count..given.end], &site.name)?;
        }
        let value = match &site.callee {
            Callee::Verb(verb) => {
                let values = &self.memory.stack[given.clone()];
                let outcome = self.watch(&|| site.name.to_string(), self.at(), || verb.call(runtime, values));
                self.raise(outcome)?
            }
            Callee::Own(index) if !site.is_constant => {
                match self.now.home.code(runtime, *index, site.is_method) {
                    Ok(code) => return self.enter(code, to, base, Entered::ByCall),
                    Err(_) => self.ask_in_place(site, given.clone(), true)?,
                }
            }
            &Callee::Helper(number, uses_this) if !site.is_constant && (site.is_method || !uses_this) => {
                self.check_level()?;
                let (script, function) = self.raise(helpers::numbered(runtime, number))?;
                return self.hand_over(script, function, uses_this, to, base, Entered::AsHelper);
            }
            Callee::Own(_) | Callee::Helper(..) => self.ask_in_place(site, given.clone(), false)?,
            Callee::Imported(script, index) => {
                return self.hand_over(script, script.definition(*index), false, to, base, Entered::AsImport);
            }
            Callee::Pointer => {
                let subject = self.reg(base).clone();
                return match (subject, (count > 0).then(|| self.reg(base + 1).clone())) {
                    // Its frame has no `this`, so the closure stays in that register.
                    (Datum::Closure(closure), _) if site.is_method => {
                        self.call_closure(&closure, to, base, false, 0, count)
                    }
                    (_, Some(Datum::Closure(closure))) => {
                        self.call_closure(&closure, to, base, site.is_method, 1, count)
                    }
                    (_, Some(other)) => Err(mismatch("Fn", &other, site.first_at)),
                    (other, None) => Err(mismatch("Fn", &other, self.at())),
                };
            }
            Callee::Library(_) if !site.is_method => self.ask_in_place(site, given.clone(), false)?,
            Callee::Library(builtin) => {
                if !(site.is_constant && builtin.changes()) && self.start_job(*builtin, to, base, site)? {
                    return Ok(());
                }
                let first = Src { reg: base + 1, is_last: true };
                self.library(Src { reg: base, is_last: false }, first, site)?
            }
        };
        self.memory.stack[given.end - count..given.end].iter_mut().for_each(Datum::release);
        self.reg(to).set(value);
        Ok(())
    }

    fn check_level(&self) -> Raised {
        match usize::from(self.now.level) < limits::CALL_DEPTH {
            true => Ok(()),
            false => Err(EvalAltResult::ErrorStackOverflow(self.at()).into()),
        }
    }

    pub(super) fn enter(&mut self, code: &'a Code, result: Reg, base: Reg, entered: Entered) -> Raised {
        self.check_level()?;
        let (base, level) = (self.now.base + u32::from(base), self.now.level + 1);
        self.push(self.now.next, Frame { code, next: 0, base, level, result, entered, ..self.now });
        Ok(())
    }

    /// Calls a function of another file, which counts as a hook inside this one.
    fn hand_over(
        &mut self,
        script: &'a Script,
        function: &'a Function,
        has_this: bool,
        result: Reg,
        base: Reg,
        entered: Entered,
    ) -> Raised {
        let (runtime, at) = (self.runtime, self.at());
        let home: Home = script.home(runtime);
        if let Ok(code) = home.code(runtime, function.index, has_this)
            && runtime.depth.get() < limits::CALL_DEPTH
            && !runtime.is_watched.get()
        {
            runtime.depth.set(runtime.depth.get() + 1);
            let base = self.now.base + u32::from(base);
            self.push(self.now.next, Frame { code, home, next: 0, base, level: 0, line: 0, result, entered });
            return Ok(());
        }
        let mut this = self.reg(base).clone();
        let args = self.row(base + 1, function.params.len());
        let call = || runtime.call_function(script, function, has_this.then_some(&mut this), args);
        let outcome = self.watch(&|| function.name.to_string(), at, call);
        self.reg(base).set(this);
        let value = outcome.map_err(|problem| self.handed_back(problem, script, function, entered))?;
        self.reg(result).set(value);
        Ok(())
    }

    /// The code of a closure with this many arguments of its own, if it is compiled in this file.
    pub(super) fn code_of(&self, closure: &Closure, count: usize, has_this: bool) -> Option<&'a Code> {
        let (script, count) = (self.now.home.script, closure.curried.len() + count);
        let index = match closure.found.get() {
            (number, index) if number == script.number => index,
            _ => match script.closure_named(&closure.name) {
                Some(index) => {
                    closure.found.set((script.number, index));
                    index
                }
                None => script.function(&closure.name, count)?.index,
            },
        };
        let fits = script.definition(index).params.len() == count;
        fits.then(|| self.now.home.code(self.runtime, index, has_this).ok()).flatten()
    }

    /// The error for an argument that holds a variable whose own method is running.
    pub(super) fn race_in(args: &[Datum], function: &str) -> Raised {
        let is_lent = |value: &Datum| matches!(value, Datum::Shared(shared) if shared.is_lent.get());
        let holds_lent =
            |arg: &Datum| matches!(arg, Datum::Closure(closure) if closure.curried.iter().any(is_lent));
        args.iter().position(|arg| is_lent(arg) || holds_lent(arg)).map_or(Ok(()), |index| {
            Err(data_race(format!("argument #{} of function '{function}'", index + 1), rhai::Position::NONE))
        })
    }

    /// Its arguments are the `count` after `base`, less the first `skipped`.
    fn call_closure(
        &mut self,
        closure: &Closure,
        to: Reg,
        base: Reg,
        has_this: bool,
        skipped: usize,
        count: usize,
    ) -> Raised {
        Self::race_in(&closure.curried, &closure.name)?;
        let first = self.now.base as usize + usize::from(base) + 1;
        let Some(code) = self.code_of(closure, count - skipped, has_this) else {
            let mut args: Vec<Datum> = closure.curried.to_vec();
            args.extend(self.row(base + 1, count).into_iter().skip(skipped));
            if has_this {
                args.insert(0, self.reg(base).clone());
            }
            let outcome = self.ask(
                &closure.name,
                &mut args,
                Manner { is_method: has_this, changes: has_this, is_constant: false, runs_script: true },
            );
            if has_this {
                self.reg(base).set(args.swap_remove(0));
            }
            return outcome.map(|value| self.reg(to).set(value));
        };
        self.enter(code, to, base, Entered::ByCall)?;
        if skipped != 0 || !closure.curried.is_empty() {
            let own: SmallVec<[Datum; 4]> =
                self.memory.stack[first..first + count].iter_mut().map(Datum::take).collect();
            let args = closure.curried.iter().cloned().chain(own.into_iter().skip(skipped));
            args.zip(&mut self.memory.stack[first..]).for_each(|(arg, register)| register.set(arg));
        }
        Ok(())
    }

    /// Calls one of Rhai's own functions, on a subject that stays in its register.
    pub(super) fn library(&mut self, subject: Src, rest: Src, site: &Site) -> Raised<Datum> {
        let Callee::Library(builtin) = site.callee else { unreachable!("the compiler checks the callee") };
        let count = usize::from(site.count) - usize::from(!site.is_method);
        let mut args: SmallVec<[Datum; 3]> = SmallVec::new();
        for reg in (rest.reg..).take(count) {
            args.push(self.fetch(Src { reg, ..rest }));
        }
        let mut value = self.reg(subject.reg).take();
        let held = held_closure(&value, site);
        // Rhai counts `get` and `extract` among the functions that may change an array.
        let is_suspect = matches!(builtin, Builtin::Get | Builtin::Extract) && value.length().is_some();
        let is_refused = site.is_constant && (builtin.changes() || is_suspect);
        let outcome = match held.is_none() && !is_refused {
            true => self.builtin(builtin, &mut value, &mut args).transpose(),
            false => None,
        };
        let outcome = outcome.unwrap_or_else(|| {
            let name = held.as_ref().map_or(&site.name, |closure| &closure.name);
            let curried = held.iter().flat_map(|closure| closure.curried.iter().cloned());
            let mut all: Vec<Datum> = [value.take()].into_iter().chain(curried).chain(args).collect();
            let runs_script = all.iter().any(|arg| matches!(arg, Datum::Closure(_))) || held.is_some();
            let changes = (builtin.changes() || runs_script) && !site.is_constant;
            let outcome = Self::race_in(&all[1..], name)
                .and_then(|()| self.ask(name, &mut all, Manner { changes, runs_script, ..site.into() }));
            value = all.swap_remove(0);
            outcome
        });
        if !subject.is_last {
            self.reg(subject.reg).set(value);
        }
        outcome
    }

    /// Lets Rhai make a call whose subject and arguments are on the stack.
    fn ask_in_place(&mut self, site: &Site, given: std::ops::Range<usize>, changes: bool) -> Raised<Datum> {
        let mut args = self.memory.stack[given.clone()].to_vec();
        let runs_script = !matches!(site.callee, Callee::Library(_));
        let outcome = self.ask(
            &site.name,
            &mut args,
            Manner { changes: changes && site.is_method, runs_script, ..site.into() },
        );
        if site.is_method {
            self.memory.stack[given.start] = args.swap_remove(0);
        }
        outcome
    }
}
