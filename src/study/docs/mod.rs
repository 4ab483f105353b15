//! The script reference, gathered from the host's verbs and the games' doc comments.

pub(super) mod host;

use crate::base::text::{nearest, printable};
use crate::base::{Outcome, Place, Problem};
use crate::content::{self, Given};
use crate::script::{self, Script, verbs};
use crate::sim::{Sim, TEST_VERBS};

const WIDTH: usize = 96;
/// The first line of a definitions file. Only a file that starts with it is ever replaced.
pub const DEFINITIONS_MARK: &str = "// Written by `popwing docs --definitions`.";

pub struct Entry {
    /// As a script writes it.
    pub usage: String,
    pub doc: String,
    pub is_callable: bool,
    /// For a hook, the help of its role, which a look-up shows with it.
    pub context: String,
}

impl Entry {
    fn new(usage: impl Into<String>, doc: impl Into<String>, is_callable: bool) -> Self {
        Self { usage: usage.into(), doc: doc.into(), is_callable, context: String::new() }
    }

    pub fn name(&self) -> &str {
        let head = self.usage.split(['(', '=', ':']).next().unwrap_or("").trim();
        head.rsplit(['.', ' ']).next().unwrap_or(head)
    }
}

pub struct Section {
    pub title: String,
    pub game: Option<String>,
    pub intro: String,
    pub entries: Vec<Entry>,
}

pub struct Reference {
    pub sections: Vec<Section>,
    /// Why each game that is left out did not load.
    pub problems: Vec<Problem>,
}

/// The `///` lines just above a place.
pub(super) fn doc_comment(place: Option<Place>) -> String {
    let Some(place) = place else { return String::new() };
    let above = place.file.text[..place.line_span().start].lines().rev();
    let mut lines: Vec<&str> =
        above.map_while(|line| line.trim_start().strip_prefix("///")).map(str::trim).collect();
    lines.reverse();
    printable(&lines.join(" "))
}

fn settings_of(script: &Script) -> impl Iterator<Item = Entry> {
    let own = script.declarations.iter().filter(|declaration| declaration.is_setting);
    own.filter_map(|setting| {
        let doc =
            Some(doc_comment(script.place_of_declaration(&setting.name))).filter(|doc| !doc.is_empty())?;
        Some(Entry::new(
            format!("const {} = {}", setting.name, script.settings.get(&setting.name)?),
            doc,
            false,
        ))
    })
}

fn game_section(sim: &Sim) -> Section {
    let catalog = sim.catalog();
    let game = &catalog.scripts[catalog.game];
    let mut entries = Vec::new();
    for role in catalog.roles.iter().filter(|role| &*role.name != script::SPAWN) {
        let kinds: Vec<String> =
            catalog.members(&role.name).map(|kind| format!("`{}`", catalog.kinds[kind].name)).collect();
        entries.push(Entry::new(
            format!("role {}", role.name),
            format!("{} Its kinds: {}.", role.help, kinds.join(", ")),
            false,
        ));
        entries.extend(role.hooks.iter().map(|hook| Entry {
            context: role.help.clone(),
            ..Entry::new(
                format!("fn {}", hook.signature),
                format!("A hook of the role `{}`.", role.name),
                false,
            )
        }));
        let field = |(name, first)| {
            Entry::new(
                format!("{}.{name}", role.name),
                format!("A field that starts as `{first}`, unless the kind has its own `let {name}`."),
                false,
            )
        };
        entries.extend(role.fields.iter().map(field));
    }
    let test_files = catalog.test_files.iter().filter_map(|file| sim.script(&file.source.kind).ok());
    for script in std::iter::once(game).chain(test_files) {
        for function in script.functions.iter().filter(|function| !function.is_private && !function.is_test())
        {
            let doc = doc_comment(script.place_of(function));
            let subject = if script.is_method(function) { "entity." } else { "" };
            let usage = format!("{subject}{}", function.signature());
            let is_new = || entries.iter().all(|entry| entry.usage != usage);
            if !doc.is_empty() && !function.name.starts_with("on_") && is_new() {
                entries.push(Entry::new(usage, doc, true));
            }
        }
    }
    entries.extend(settings_of(game));
    let name = sim.program().game.clone();
    Section {
        title: format!("The game {name}"),
        game: Some(name),
        intro: game.help().into_iter().next().unwrap_or_default(),
        entries,
    }
}

impl Reference {
    pub fn gather(given: &Given) -> Self {
        let section = |title: &str, entries: Vec<Entry>| Section {
            title: title.to_string(),
            game: None,
            intro: String::new(),
            entries,
        };
        let table = |rows: &[(&str, &str)], lead: &str| {
            rows.iter().map(|(usage, doc)| Entry::new(format!("{lead}{usage}"), *doc, false)).collect()
        };
        let mut sections = vec![
            section("Fields of every entity", table(host::FIELDS, "")),
            section("Hooks of any entity or spawn rule", table(host::HOOKS, "fn ")),
            section("Settings that the host reads", table(host::SETTINGS, "const ")),
        ];
        for (title, verbs) in verbs::SECTIONS.iter().chain(&[("Tests", TEST_VERBS)]) {
            sections.push(section(
                title,
                verbs.iter().map(|verb| Entry::new(verb.signature, verb.doc, true)).collect(),
            ));
        }
        sections.push(section("From Rhai: numbers, arrays, text and maps", table(host::LANGUAGE, "")));
        let mut problems = Vec::new();
        for game in content::games(given) {
            let own = if given.game.as_ref() == Some(&game) { given } else { &given.bare() };
            match content::blank_program(own, Some(&game)).and_then(|program| Sim::load(program, 0)) {
                Ok(sim) => sections.push(game_section(&sim)),
                Err(problem) => problems.push(problem),
            }
        }
        Self { sections, problems }
    }

    pub fn markdown(&self) -> Vec<String> {
        let mut lines = vec![
            "# Script reference".to_string(),
            String::new(),
            "This page is the output of `popwing docs`. `popwing docs NAME` shows one game or one entry."
                .to_string(),
        ];
        for section in &self.sections {
            lines.extend([String::new(), format!("## {}", section.title), String::new()]);
            lines.extend(
                [section.intro.clone(), String::new()].into_iter().filter(|_| !section.intro.is_empty()),
            );
            for entry in &section.entries {
                let options = textwrap::Options::new(WIDTH + 14).initial_indent("- ").subsequent_indent("  ");
                let options = options.word_splitter(textwrap::WordSplitter::NoHyphenation);
                // A no-break space keeps `+` and `-` from starting a line, where they would start a list.
                let text = format!("`{}`: {}", entry.usage, entry.doc)
                    .replace(" + ", "\u{a0}+ ")
                    .replace(" - ", "\u{a0}- ");
                lines.extend(textwrap::wrap(&text, options).iter().map(|line| line.replace('\u{a0}', " ")));
            }
        }
        lines
    }

    pub fn look_up(&self, wanted: &str) -> Outcome<Vec<String>> {
        let name = Entry::new(wanted, "", false).name().to_lowercase();
        let describe = |entry: &Entry, place: &str| {
            let options = textwrap::Options::new(WIDTH - 16).initial_indent("    ").subsequent_indent("    ");
            std::iter::once(format!("{}{place}", entry.usage))
                .chain(
                    textwrap::wrap(&format!("{} {}", entry.doc, entry.context), options)
                        .into_iter()
                        .map(String::from),
                )
                .collect::<Vec<_>>()
        };
        let mut lines = Vec::new();
        if let Some(section) = self.sections.iter().find(|section| section.game.as_ref() == Some(&name)) {
            lines.extend([format!("{name}: {}", section.intro), String::new()]);
            lines.extend(section.entries.iter().flat_map(|entry| describe(entry, "")));
            lines.extend(
                ["", "`popwing docs` also shows the functions that every game has."].map(String::from),
            );
            return Ok(lines);
        }
        for section in &self.sections {
            let place = section.game.as_ref().map_or(String::new(), |game| format!("   (in {game})"));
            lines.extend(
                section
                    .entries
                    .iter()
                    .filter(|entry| entry.name().eq_ignore_ascii_case(&name))
                    .flat_map(|entry| describe(entry, &place)),
            );
        }
        if !lines.is_empty() {
            return Ok(lines);
        }
        let known = self
            .sections
            .iter()
            .flat_map(|section| section.entries.iter().map(Entry::name).chain(section.game.as_deref()));
        let fix = nearest(&name, known)
            .map_or("`popwing docs` shows everything".to_string(), |near| format!("did you mean `{near}`?"));
        Err(Problem::input(format!("the reference has no `{wanted}`")).fix(fix))
    }

    /// The name and text of a file for the host's functions, and of one for each game's.
    pub fn definitions(&self) -> Vec<(String, String)> {
        let file = |sections: &[Section]| {
            let entries = sections.iter().flat_map(|section| &section.entries);
            let functions: String = entries.filter(|entry| entry.is_callable).map(definition).collect();
            let name = sections[0].game.as_deref().unwrap_or("popwing");
            (format!("{name}.d.rhai"), format!("{DEFINITIONS_MARK}\nmodule static;\n{functions}"))
        };
        self.sections.chunk_by(|a, b| a.game == b.game).map(file).collect()
    }
}

fn definition(entry: &Entry) -> String {
    let (head, rest) = entry.usage.split_once('(').unwrap_or((&entry.usage, ")"));
    let subject = head.split_once('.').map(|(subject, _)| subject);
    let params =
        subject.into_iter().chain(rest.trim_end_matches(')').split(", ")).filter(|param| !param.is_empty());
    format!(
        "\n/// {}\nfn {}({}) -> ?;\n",
        entry.doc,
        entry.name(),
        params.map(|param| format!("{param}: ?")).collect::<Vec<_>>().join(", ")
    )
}
