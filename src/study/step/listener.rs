//! Hears each line as it is about to run, and keeps either what a trace shows of it or the board.
//!
//! What it keeps counts against the step's memory, so both are bounded well below that.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Activation, Binding, Halt, Scope, TRACE_BYTES, TRACE_CALLS, TRACE_LINES};
use crate::base::text::printable;
use crate::base::{File, limits};
use crate::script::{Line, Origin, Runtime};
use crate::sim::Sim;
use crate::world::World;

/// What a board's own size counts for, in entities.
const BOARD_WEIGHT: usize = 16;

#[derive(Default)]
enum Wanted {
    #[default]
    Nothing,
    Lines,
    /// The boards from this halt on.
    Boards(usize),
}

#[derive(Default)]
pub struct Listener {
    /// The files that the halts name.
    pub files: Vec<Arc<File>>,
    passed_over: Vec<Arc<File>>,
    wanted: Wanted,
    /// The lines heard so far, and the bytes or entities kept of them.
    heard: usize,
    kept: usize,
    halts: Vec<Halt>,
    is_cut: bool,
    boards: Vec<World>,
    /// Prints that wait for the next halt, and how many of this step's have been seen.
    printed: Vec<String>,
    seen_prints: usize,
}

impl Halt {
    fn at(line: &Line, printed: Vec<String>) -> Self {
        let calls: Vec<Activation> = (line.stack(TRACE_CALLS).into_iter())
            .map(|call| Activation {
                name: if call.function.is_empty() { "the console".to_string() } else { call.function },
                file: call.file.name.clone(),
                line: call.line,
                variables: (call.variables.into_iter())
                    .map(|variable| Binding { name: variable.name, value: printable(&variable.text) })
                    .collect(),
            })
            .collect();
        let more_calls = line.depth().saturating_sub(calls.len());
        Self {
            file: line.file().name.clone(),
            line: line.number(),
            calls,
            more_calls,
            printed,
            is_end: false,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        let variables = self.calls.iter().flat_map(|call| &call.variables);
        let binding = |binding: &Binding| size_of::<Binding>() + binding.name.len() + binding.value.len();
        variables.map(binding).chain(self.printed.iter().map(String::len)).sum()
    }
}

impl Listener {
    pub fn attach(sim: &Sim, scope: Scope) -> Rc<RefCell<Self>> {
        let stock =
            sim.program().sources.iter().filter(|source| scope == Scope::Own && source.origin.is_stock());
        let files =
            stock.flat_map(|source| source.imports.iter().map(|import| &import.file).chain([&source.file]));
        let listener =
            Rc::new(RefCell::new(Self { passed_over: files.cloned().collect(), ..Self::default() }));
        let shared = listener.clone();
        sim.trace_lines(Box::new(move |runtime, line| shared.borrow_mut().hear(runtime, line)));
        listener
    }

    pub fn listen_for_lines(&mut self) {
        self.listen_for(Wanted::Lines);
    }

    pub fn listen_for_boards(&mut self, first: usize) {
        self.listen_for(Wanted::Boards(first));
    }

    fn listen_for(&mut self, wanted: Wanted) {
        let (files, passed_over) = (std::mem::take(&mut self.files), std::mem::take(&mut self.passed_over));
        *self = Self { files, passed_over, wanted, ..Self::default() };
    }

    fn note_prints(&mut self, printed: &[String]) {
        if matches!(self.wanted, Wanted::Lines) {
            self.printed.extend(printed.iter().skip(self.seen_prints).cloned());
            self.seen_prints = printed.len();
        }
    }

    pub fn end_step(&mut self, printed: &[String]) {
        self.note_prints(printed);
        self.seen_prints = 0;
    }

    /// The halts, and whether a limit cut them short.
    pub fn take_halts(&mut self, has_end: bool) -> (Vec<Halt>, bool) {
        let (mut halts, printed) = (std::mem::take(&mut self.halts), std::mem::take(&mut self.printed));
        if let Some(last) = halts.last().filter(|_| has_end && !self.is_cut) {
            let (file, line) = (last.file.clone(), last.line);
            halts.push(Halt { file, line, calls: Vec::new(), more_calls: 0, printed, is_end: true });
        }
        self.wanted = Wanted::Nothing;
        (halts, self.is_cut)
    }

    pub fn take_boards(&mut self) -> Vec<World> {
        self.wanted = Wanted::Nothing;
        std::mem::take(&mut self.boards)
    }

    fn hear(&mut self, runtime: &Runtime, line: &Line) {
        let file = line.file();
        if matches!(self.wanted, Wanted::Nothing)
            || self.passed_over.iter().any(|other| Arc::ptr_eq(other, file))
        {
            return;
        }
        self.heard += 1;
        if let Wanted::Boards(first) = self.wanted {
            if self.heard > first {
                let world = runtime.world.borrow();
                self.boards.push(world.clone());
                self.kept += BOARD_WEIGHT + world.population();
            }
            if self.kept > limits::PICTURED_ENTITIES || self.heard >= TRACE_LINES {
                self.wanted = Wanted::Nothing;
            }
            return;
        }
        self.note_prints(&runtime.output.borrow().printed);
        let halt = Halt::at(line, std::mem::take(&mut self.printed));
        self.kept += halt.bytes();
        if self.heard > TRACE_LINES || self.kept > TRACE_BYTES {
            (self.wanted, self.is_cut) = (Wanted::Nothing, true);
            return;
        }
        self.halts.push(halt);
        if self.files.iter().all(|known| known.name != file.name) {
            self.files.push(file.clone());
        }
    }
}

impl Origin {
    /// Whether the script came with the game or a pack, and is not the user's own.
    pub fn is_stock(self) -> bool {
        matches!(self, Self::BuiltIn | Self::Installed)
    }
}
