//! A trace as lines of text.

use super::{Activation, Binding, Halt, Trace};
use crate::base::text::{grouped, printable};
use crate::picture::plain;
use crate::sim::{Sim, fingerprint};

/// Entities on a board that is printed at every change.
pub(super) const PRINTED_ENTITIES: usize = 1_000;

fn short_name(file: &str) -> &str {
    file.rsplit(['/', '\\']).next().unwrap_or(file)
}

impl Activation {
    /// As in `launch (drill.rhai:4)`.
    pub fn heading(&self) -> String {
        format!("{} ({}:{})", self.name, short_name(&self.file), self.line)
    }
}

impl Halt {
    /// As in `drill.rhai:4`.
    pub fn site(&self) -> String {
        format!("{}:{}", short_name(&self.file), self.line)
    }

    /// The variables of the innermost call.
    pub fn variables(&self) -> &[Binding] {
        self.calls.last().map_or(&[], |call| &call.variables)
    }

    /// Whether it is in the same call as an earlier one, as far as can be told.
    pub fn goes_on_from(&self, earlier: &Self) -> bool {
        let names = |halt: &Self| {
            halt.calls.iter().map(|call| (call.name.clone(), call.file.clone())).collect::<Vec<_>>()
        };
        self.more_calls == earlier.more_calls && names(self) == names(earlier)
    }
}

impl Trace {
    /// Each line that ran, after the variables, prints and board that have changed since the last.
    pub fn lines(&mut self, most: usize) -> Vec<String> {
        let mut lines = vec![format!("Trace of {}", self.title)];
        let (halts, mut shown) = (self.halts.clone(), None);
        let mut draws = true;
        for (index, halt) in
            halts.iter().enumerate().take_while(|(index, halt)| *index < most + usize::from(halt.is_end))
        {
            lines.extend(halt.printed.iter().map(|line| format!("    printed: {line}")));
            let earlier =
                index.checked_sub(1).map(|index| &halts[index]).filter(|earlier| halt.goes_on_from(earlier));
            if earlier.is_none() && !halt.is_end {
                let more = (halt.more_calls > 0).then(|| format!("{} more", halt.more_calls));
                let outer = halt.calls.iter().rev().skip(1).map(Activation::heading).chain(more);
                let callers = outer.map(|call| format!(", from {call}")).collect::<String>();
                lines.push(format!("  in {}{callers}", halt.calls.last().map_or("", |call| &call.name)));
            }
            let is_new =
                |binding: &&Binding| earlier.is_none_or(|earlier| !earlier.variables().contains(binding));
            let changed = halt.variables().iter().filter(is_new);
            lines.extend(changed.map(|binding| format!("    {} = {}", binding.name, binding.value)));
            if draws {
                let (hash, population) =
                    self.with_board(index, |sim: &Sim| (fingerprint(&sim.world()), sim.world().population()));
                draws = population <= PRINTED_ENTITIES;
                if !draws {
                    lines.push(format!(
                        "    A board of over {} entities is left out.",
                        grouped(PRINTED_ENTITIES as u64)
                    ));
                } else if shown.as_ref().is_none_or(|(known, _)| *known != hash) {
                    let board =
                        self.with_board(index, plain::board).unwrap_or_else(|problem| vec![problem.brief()]);
                    if shown.as_ref().is_none_or(|(_, known)| *known != board) {
                        lines.extend(board.iter().map(|row| format!("    | {row}")));
                    }
                    shown = Some((hash, board));
                }
            }
            if !halt.is_end {
                let file = self.file(&halt.file);
                let code = file.as_ref().and_then(|file| file.text.lines().nth(halt.line.saturating_sub(1)));
                lines.push(printable(&format!("{}  {}", halt.site(), code.unwrap_or("").trim())));
            }
        }
        lines
    }
}
