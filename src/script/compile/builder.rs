//! What compiling one function keeps track of: registers, variables and open jumps.

use rhai::{ImmutableString, Position};

use super::code::{Code, Entry, Label, Op, REGISTERS, Reg, Src, Statement};
use super::{Built, Fallback, Home};
use crate::script::{Datum, Runtime};

pub const THIS: Reg = 0;

/// Where a value goes. Only the last thing that its code does may write it there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum To {
    Nowhere,
    Reg(Reg),
    Caller,
}

#[derive(Clone)]
pub struct Local {
    pub name: ImmutableString,
    pub reg: Reg,
    pub is_constant: bool,
    /// A closure may have captured it.
    pub may_be_shared: bool,
    /// How many variables were declared before it.
    pub number: usize,
}

/// Jumps that wait for their label.
pub type Jumps = Vec<usize>;

pub struct Loop {
    pub to: To,
    pub breaks: Jumps,
    pub continues: Jumps,
}

pub struct Builder<'a> {
    pub runtime: &'a Runtime,
    pub home: Home<'a>,
    pub has_this: bool,
    pub code: Code,
    pub locals: Vec<Local>,
    pub loops: Vec<Loop>,
    /// The first free register.
    pub free: usize,
    /// `try` blocks around the code that is being compiled.
    pub tries: usize,
    /// Loops around it, counting their conditions too.
    pub in_loops: usize,
    /// For the top of a file, whose variables are its result.
    pub declares: bool,
    /// The numbers of the variables that closures capture.
    pub shared: Vec<usize>,
    declared: usize,
}

pub fn refuse<T>(reason: impl Into<String>, at: Position) -> Built<T> {
    Err(Fallback { reason: reason.into(), at })
}

impl<'a> Builder<'a> {
    pub fn build(
        runtime: &'a Runtime,
        home: Home<'a>,
        has_this: bool,
        body: &dyn Fn(&mut Builder) -> Built,
    ) -> Built<Box<Code>> {
        if !runtime.compiles {
            return refuse("compiling is switched off", Position::NONE);
        }
        // That a variable is shared shows only where it is captured, so then it takes a second pass.
        let mut shared = Vec::new();
        loop {
            let known = shared.len();
            let (code, locals, loops) = (Code { registers: 1, ..Code::default() }, Vec::new(), Vec::new());
            let (free, tries, in_loops, declares, declared) = (1, 0, 0, false, 0);
            let mut builder = Self {
                runtime,
                home,
                has_this,
                code,
                locals,
                loops,
                free,
                tries,
                in_loops,
                declares,
                shared,
                declared,
            };
            body(&mut builder)?;
            let mut code = builder.code;
            for op in &mut code.ops {
                if let Op::Return(_, last @ Reg::MAX) = op {
                    *last = (code.registers - 1) as Reg;
                }
            }
            // No other table can be longer than these.
            if code.ops.len().max(code.constants.len()) > usize::from(Label::MAX) {
                return refuse("it is very long", code.positions[0]);
            } else if builder.shared.len() == known {
                return Ok(Box::new(code));
            }
            shared = builder.shared;
        }
    }

    pub fn function(&mut self, index: usize) -> Built {
        let script = self.home.script;
        let function = script.definition(index);
        (self.code.name, self.code.definition) = (function.name.clone(), Some(index));
        let captured = match function.is_closure() {
            true => self.home.unit.captures[index].get().unwrap_or(function.params.len()),
            false => 0,
        };
        for (index, param) in function.params.iter().enumerate() {
            let reg = self.temporary(function.span.0)?;
            self.declare(param, reg, false).may_be_shared |= index < captured;
        }
        self.expression(script.body(function), To::Caller)
    }

    pub fn top(&mut self, declares: bool) -> Built {
        let (script, at) = (self.home.script, Position::NONE);
        if !declares {
            return self.block(script.ast.statements(), To::Caller);
        } else if script.uses_global() {
            return refuse("it uses `global::`", at);
        }
        self.declares = true;
        for statement in script.ast.statements() {
            self.statement(statement, To::Nowhere)?;
        }
        let locals = std::mem::take(&mut self.locals);
        for local in locals.iter().filter(|local| local.may_be_shared) {
            self.emit(Op::Unshare(local.reg, local.reg), at);
        }
        // Nothing else is in use, so the variables fill the registers after `this`.
        self.emit(Op::Array(THIS, THIS + 1, locals.len() as u8), at);
        self.deliver(To::Caller, THIS, at);
        self.code.declared = locals.into_iter().map(|local| local.name).collect();
        Ok(())
    }

    pub fn emit(&mut self, op: Op, at: Position) -> usize {
        self.code.ops.push(op);
        self.code.positions.push(at);
        self.code.ops.len() - 1
    }

    pub fn here(&self) -> Label {
        self.code.ops.len() as Label
    }

    pub fn jump(&mut self) -> usize {
        let at = self.code.positions.last().copied().unwrap_or(Position::NONE);
        self.emit(Op::Jump(0), at)
    }

    pub fn aim(&mut self, jumps: &[usize], label: Label) {
        for &jump in jumps {
            match &mut self.code.ops[jump] {
                Op::Jump(to)
                | Op::JumpIf(.., to)
                | Op::JumpIfK(.., to)
                | Op::JumpIfWhole(.., to)
                | Op::JumpBool(.., to)
                | Op::JumpNothing(.., to)
                | Op::JumpOutside(.., to)
                | Op::Iterate(_, to)
                | Op::Count(.., to) => *to = label,
                op => unreachable!("{op:?} is no jump"),
            }
        }
    }

    pub fn land(&mut self, jumps: &[usize]) {
        self.aim(jumps, self.here());
    }

    /// A register that is in use until `free` is set back.
    pub fn temporary(&mut self, at: Position) -> Built<Reg> {
        // The last is kept out of use, so that there is always a register after one in use.
        if self.free >= REGISTERS - 1 {
            return refuse("it holds more than 250 values at once", at);
        }
        self.free += 1;
        self.code.registers = self.code.registers.max(self.free);
        Ok((self.free - 1) as Reg)
    }

    pub fn declare(&mut self, name: &ImmutableString, reg: Reg, is_constant: bool) -> &mut Local {
        let (number, last) = (self.declared, self.locals.len());
        let may_be_shared = self.shared.contains(&number);
        self.declared += 1;
        self.locals.push(Local { name: name.clone(), reg, is_constant, may_be_shared, number });
        &mut self.locals[last]
    }

    /// While the top of a file runs, a level's value hides any variable of its name.
    pub fn local(&self, name: &str) -> Option<&Local> {
        let visible = &self.home.unit.visible;
        let is_hidden = visible.hides_variables && visible.settings.contains_key(name);
        self.locals.iter().rfind(|local| local.name == name).filter(|_| !is_hidden)
    }

    pub fn constant(&mut self, value: Datum) -> Entry {
        self.code.constants.push(value);
        (self.code.constants.len() - 1) as Entry
    }

    /// Emits an instruction that writes one register, and sends its result on.
    pub fn produce(&mut self, to: To, at: Position, op: &dyn Fn(Reg) -> Op) -> Built {
        let reg = self.target(to, at)?;
        self.emit(op(reg), at);
        self.deliver(to, reg, at);
        Ok(())
    }

    pub fn target(&mut self, to: To, at: Position) -> Built<Reg> {
        if let To::Reg(reg) = to { Ok(reg) } else { self.temporary(at) }
    }

    /// Finishes with the register that `target` gave.
    pub fn deliver(&mut self, to: To, reg: Reg, at: Position) {
        if to == To::Caller {
            // In a loop, code further down may have run already. `build` fills that in.
            let last = if self.in_loops > 0 { Reg::MAX } else { (self.code.registers - 1) as Reg };
            self.emit(Op::Return(reg, last), at);
        }
    }

    pub fn pass(&mut self, from: Src, to: To, at: Position) -> Built {
        match to {
            To::Nowhere => Ok(()),
            // `this` goes back to the caller too, so it is copied.
            To::Caller if from.reg != THIS => {
                self.deliver(to, from.reg, at);
                Ok(())
            }
            _ => self.produce(to, at, &|reg| Op::Move(reg, from)),
        }
    }

    pub fn nothing(&mut self, to: To, at: Position) -> Built {
        let free = self.free;
        if to != To::Nowhere {
            self.produce(to, at, &Op::Clear)?;
        }
        self.free = free;
        Ok(())
    }

    /// Marks the start of a line for the tracer, if there is one.
    pub fn line(&mut self, at: Position) {
        let Some(line) = at.line().filter(|_| self.runtime.traces_lines()) else { return };
        let mut variables = Vec::from_iter(self.has_this.then(|| ("this".into(), THIS)));
        for local in &self.locals {
            variables.retain(|earlier: &(ImmutableString, Reg)| earlier.0 != local.name);
            variables.push((local.name.clone(), local.reg));
        }
        self.code.lines.push(Statement { line, variables: variables.into() });
        self.emit(Op::Line((self.code.lines.len() - 1) as Entry), at);
    }
}
