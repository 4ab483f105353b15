//! Lists games, levels, kinds and installed packs.

use crate::base::Outcome;
use crate::content::{self, Given};
use crate::report::Reporter;
use crate::script::{GAME, Origin};
use crate::sim::Sim;

pub fn print(only: Option<&str>, given: &Given, reporter: &mut Reporter) -> Outcome {
    let is_one = only.is_some() || !given.sources.is_empty();
    let games = match is_one {
        true => vec![content::game_of_scripts(only, given)?],
        false => content::games(given),
    };
    for (index, game) in games.iter().enumerate() {
        if index > 0 {
            reporter.line("");
        }
        match content::offered_program(given, game).and_then(|program| Sim::load(program, 0)) {
            Ok(sim) => print_game(&sim, given, games.len() == 1, reporter),
            Err(problem) => reporter.error(&problem),
        }
    }
    if !is_one {
        print_packs(reporter);
    }
    Ok(())
}

fn print_packs(reporter: &mut Reporter) {
    let packs = &content::installed().packs;
    let width = packs.iter().map(|pack| pack.title().chars().count()).max().unwrap_or(0);
    if !packs.is_empty() {
        reporter.line("\nInstalled packs:");
    }
    for pack in packs {
        let authors = match &pack.manifest.authors[..] {
            [] => String::new(),
            authors => format!("(by {})", authors.join(", ")),
        };
        let about = format!("{} {authors}", pack.manifest.description);
        reporter.line(format!("  {:width$}  {}", pack.title(), about.trim()).trim_end());
    }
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
        let from = level.pack().map_or(String::new(), |pack| format!(" ({pack})"));
        let name = if in_full { level.full_name() } else { format!("{}{from}", level.name) };
        rows.push(["level".to_string(), name, format!("{about}{from}")]);
    }
    let mut kinds: Vec<usize> =
        (0..catalog.kinds.len()).filter(|&kind| &*catalog.kinds[kind].name != GAME).collect();
    let role = |kind: usize| catalog.kinds[kind].role.as_deref().unwrap_or("entity");
    kinds.sort_by_key(|&kind| (role(kind), &catalog.kinds[kind].name));
    for kind in kinds {
        let source = &catalog.scripts[kind].source;
        let from = match &source.pack {
            _ if source.origin == Origin::BuiltIn => String::new(),
            Some(pack) if !in_full => format!(" ({pack})"),
            _ => format!(" ({})", source.file.name),
        };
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
    reporter.lines(sim.program().announcements().iter().map(|line| format!("  Note: {line}.")));
    reporter.set_aside(&catalog.set_aside);
}
