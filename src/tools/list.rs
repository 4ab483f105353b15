//! Lists games, levels and kinds.

use super::report::Reporter;
use crate::base::Outcome;
use crate::content::{self, Given};
use crate::script::{GAME, Origin};
use crate::sim::Sim;

pub fn print(only: Option<&str>, given: &Given, reporter: &mut Reporter) -> Outcome {
    let games = match only.is_some() || !given.sources.is_empty() {
        true => vec![content::blank_program(given, only)?.game.clone()],
        false => content::games(given),
    };
    for (index, game) in games.iter().enumerate() {
        if index > 0 {
            reporter.line("");
        }
        match content::blank_program(given, Some(game)).and_then(|program| Sim::load(program, 0)) {
            Ok(sim) => print_game(&sim, given, games.len() == 1, reporter),
            Err(problem) => reporter.error(&problem),
        }
    }
    Ok(())
}

fn print_game(sim: &Sim, given: &Given, in_full: bool, reporter: &mut Reporter) {
    let (catalog, game) = (sim.catalog(), &sim.program().game);
    let summary = |kind: usize| catalog.scripts[kind].help().into_iter().next().unwrap_or_default();
    reporter.line(format!("{game}: {}", summary(catalog.game)));
    let mut rows: Vec<[String; 3]> = Vec::new();
    for level in content::levels_of(game, given) {
        let about = if in_full {
            level.open().map_or_else(|problem| problem.brief(), |level| level.about.unwrap_or_default())
        } else {
            String::new()
        };
        rows.push(["level".to_string(), if in_full { level.full_name() } else { level.name }, about]);
    }
    let mut kinds: Vec<usize> =
        (0..catalog.kinds.len()).filter(|&kind| &*catalog.kinds[kind].name != GAME).collect();
    let role = |kind: usize| catalog.kinds[kind].role.as_deref().unwrap_or("entity");
    kinds.sort_by_key(|&kind| (role(kind), &catalog.kinds[kind].name));
    for kind in kinds {
        let source = &catalog.scripts[kind].source;
        let from =
            if source.origin == Origin::BuiltIn { String::new() } else { format!(" ({})", source.file.name) };
        let name = if in_full { source.kind.clone() } else { format!("{}{from}", source.kind) };
        rows.push([role(kind).to_string(), name, format!("{}{from}", summary(kind))]);
    }
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let (first, second) = (width(0), width(1));
    for group in rows.chunk_by(|a, b| !in_full && a[0] == b[0]) {
        let [heading, name, about] = &group[0];
        let names = group.iter().map(|row| row[1].as_str()).collect::<Vec<_>>().join(", ");
        let line = if in_full {
            format!("  {heading:first$}  {name:second$}  {about}")
        } else {
            format!("  {heading:first$}  {names}")
        };
        reporter.line(line.trim_end());
    }
    reporter.set_aside(&catalog.set_aside);
}
