//! Prints games and installed packs.

use std::sync::Arc;

use super::Reporter;
use crate::content::Pack;
use crate::script::Origin;
use crate::study::list::{ListedKind, Listing};

pub fn print_packs(packs: &[Arc<Pack>], reporter: &mut Reporter) {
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

pub fn print_listing(listing: &Listing, in_full: bool, reporter: &mut Reporter) {
    reporter.line(format!("{}: {}", listing.game, listing.about));
    let mut rows: Vec<[String; 3]> = Vec::new();
    for level in &listing.levels {
        let about = if in_full {
            level.open().map_or_else(|problem| problem.brief(), |level| level.about.unwrap_or_default())
        } else {
            String::new()
        };
        let from = level.pack().map_or(String::new(), |pack| format!(" ({pack})"));
        let name = if in_full { level.full_name() } else { format!("{}{from}", level.name) };
        rows.push(["level".to_string(), name, format!("{about}{from}")]);
    }
    for ListedKind { source, role, about } in &listing.kinds {
        let from = match &source.pack {
            _ if source.origin == Origin::BuiltIn => String::new(),
            Some(pack) if !in_full => format!(" ({pack})"),
            _ => format!(" ({})", source.file.name),
        };
        let name = if in_full { source.kind.clone() } else { format!("{}{from}", source.kind) };
        rows.push([role.clone(), name, format!("{about}{from}")]);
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
    reporter.lines(listing.announcements.iter().map(|line| format!("  Note: {line}.")));
    reporter.set_aside(&listing.set_aside);
}
