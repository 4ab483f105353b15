//! What students get: the starters, a level, the task with its points, and all of that as a studio page.

use std::path::Path;

use super::Commission;
use super::gather::is_word;
use crate::base::limits::LEVEL_BYTES;
use crate::base::text::counted;
use crate::base::{File, Outcome};
use crate::content::page::{self, Project};
use crate::content::{self, Files, Given, MANIFEST};
use crate::disk;
use crate::grade::assignment::Texts;
use crate::grade::exam::{Check, Exam, Task};
use crate::grade::output::results::{max_score, tidy};
use crate::grade::reference::anatomy::Anatomy;
use crate::grade::reference::parts::{self, GIVEN_FILE};
use crate::script::GAME;

pub const README: &str = "README.md";
const LEVELS: &str = "levels";

pub fn page_name(exam: &Exam) -> String {
    format!("{}.html", exam.bundle().kind)
}

/// Whether a file is made from the others and from the points.
pub fn is_derived(name: &str, exam: &Exam) -> bool {
    name == README || name == page_name(exam)
}

/// Every file but the derived ones. Of a project's folder, only the sorts that are named here go in.
pub fn files(commission: &Commission, exam: &Exam, given: &Given) -> Outcome<Files> {
    let (bundle, mut files) = (exam.bundle(), Files::new());
    for kept in bundle.scripts.iter().filter(|kept| kept.given && kept.pack.is_none() && is_word(&kept.kind))
    {
        for (name, text) in
            [(&kept.kind, &kept.text)].into_iter().chain(kept.imports.iter().map(|(name, text)| (name, text)))
        {
            let texts = Texts::from([(name.clone(), format!("{GIVEN_FILE}\n{text}"))]);
            files.insert(
                format!("{name}.rhai"),
                Anatomy::of_answer(&texts, &[]).without_hidden_tests(0).into(),
            );
        }
    }
    files
        .extend(exam.exercises.iter().filter_map(|own| Some((own.file_name(), own.starter.clone()?.into()))));
    let home = if bundle.is_project() {
        &commission.reference
    } else {
        commission.reference.parent().unwrap_or(Path::new(""))
    };
    let is_art = |name: &String| {
        content::art_kind(name).is_some_and(|kind| bundle.is_project() || kind == bundle.kind)
    };
    let mut copied: Vec<String> =
        disk::names_in(&Path::new(".").join(home)).into_iter().filter(is_art).collect();
    if bundle.is_project() {
        copied.extend(disk::names_in(home).into_iter().filter(|name| name == MANIFEST));
        let levels =
            disk::names_in(&home.join(LEVELS)).into_iter().filter(|name| content::level_name(name).is_some());
        copied.extend(levels.map(|name| format!("{LEVELS}/{name}")));
        // Without it, the pack would take its name from the student's folder.
        let manifest = format!(
            "format = 1\nname = {}\ngame = {}\n",
            serde_json::json!(bundle.kind),
            serde_json::json!(bundle.game)
        );
        files.insert(MANIFEST.to_string(), manifest.into());
    }
    for name in copied {
        let bytes = disk::storage().read(&home.join(&name), LEVEL_BYTES)?;
        files.insert(name, bytes);
    }
    if commission.level.is_some() || !files.keys().any(|name| name.starts_with(&format!("{LEVELS}/"))) {
        let level = level(commission.level.as_deref(), exam, given)?;
        let lead = &exam.exercises[0].kind;
        let started = bundle.start(&exam.complete(&Texts::new()), lead, content::parse_level(&level)?);
        if exam.asked().all(|own| own.kind != GAME) {
            started.map_err(|problem| problem.note("while trying the starter."))?;
        }
        let name = if level.name.to_lowercase().ends_with(".toml") { "level.toml" } else { "level.txt" };
        files.insert(name.to_string(), level.text.clone().into());
    }
    Ok(files)
}

/// The level that was named, or else the template for one script's role, or else the game's first.
fn level(named: Option<&Path>, exam: &Exam, given: &Given) -> Outcome<std::sync::Arc<File>> {
    let (game, own) = (&exam.bundle().game, &exam.exercises[0]);
    if let Some(path) = named {
        return disk::read_file(path, LEVEL_BYTES);
    }
    let templates =
        if exam.bundle().is_project() { Vec::new() } else { content::templates::of_game(game, given)? };
    let template =
        templates.iter().find(|part| Some(&part.what) == own.role.as_ref() && part.extension != "rhai");
    Ok(match (template, content::levels_of(game, given).first()) {
        (Some(template), _) => {
            File::new(&template.file.name, template.file.text.replace("template_name", &own.kind))
        }
        (None, Some(first)) => first.open()?.file,
        (None, None) => File::new("level.toml", format!("format = 1\ngame = {}\n", serde_json::json!(game))),
    })
}

fn first_level(files: &Files) -> &str {
    let loose = ["level.toml", "level.txt"].into_iter().find(|name| files.contains_key(*name));
    let listed = files
        .keys()
        .filter_map(|path| Some((content::level_name(path.strip_prefix("levels/")?)?, path.as_str())));
    loose.or(listed.min().map(|first| first.1)).unwrap_or("")
}

/// The task and what each part is worth, around `how` to work on it.
fn task(exam: &Exam, how: &str) -> String {
    let bundle = exam.bundle();
    let help = |starter: &Option<String>| {
        let lines = parts::split(starter.as_deref().unwrap_or("")).help;
        lines.iter().map(|line| line.trim_start_matches("//!").trim()).collect::<Vec<_>>().join("\n")
    };
    let mut blocks = vec![
        if bundle.task.starts_with('#') { String::new() } else { format!("# {}", bundle.kind) },
        bundle.task.clone(),
    ];
    for own in exam.asked().filter(|own| !bundle.is_project() || !own.signatures.is_empty()) {
        blocks.extend(bundle.is_project().then(|| format!("## {}", own.file_name())));
        blocks.push(help(&own.starter));
    }
    blocks.extend(["## Working on it".to_string(), how.to_string(), "## Points".to_string(), points(exam)]);
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn points(exam: &Exam) -> String {
    let mut rows = Vec::new();
    for (index, own) in exam.exercises.iter().enumerate() {
        let of = if exam.bundle().is_project() { format!("{}: ", own.file_name()) } else { String::new() };
        let checks = || exam.checks.iter().filter(|check| check.exercise == index);
        let together = |wanted: fn(&Check) -> bool| {
            let found: Vec<f64> = checks().filter(|check| wanted(check)).map(|check| check.points).collect();
            (!found.is_empty()).then(|| (found.len(), tidy(found.iter().sum())))
        };
        let visible = checks().filter(|check| matches!(check.task, Task::Test { hidden: false, .. }));
        rows.extend(visible.map(|check| (format!("{of}`{}`", check.short_name()), check.points)));
        rows.extend(
            together(Check::is_hidden).map(|(count, points)| {
                (format!("{of}{} that you cannot see", counted(count, "test")), points)
            }),
        );
        for check in checks() {
            if let Task::Boards(boards) = &check.task {
                let credit = if exam.assignment.sheet.partial_credit {
                    "each earns its share"
                } else {
                    "all or nothing"
                };
                let count = counted(boards.cases.len(), boards.noun());
                rows.push((
                    format!("{of}{count}, on which it must do what a right answer does ({credit})"),
                    check.points,
                ));
            }
        }
        rows.extend(together(Check::is_catch).map(|(count, points)| {
            let faulty = counted(count, "faulty script");
            (
                format!(
                    "{of}your own `test_` functions, which should pass on a right answer and catch {faulty}"
                ),
                points,
            )
        }));
    }
    let items =
        |is_extra: bool| exam.assignment.sheet.by_hand.iter().filter(move |item| item.is_extra == is_extra);
    rows.extend(
        items(false).map(|item| (format!("{}, which your instructor marks", item.name), item.points)),
    );
    rows.push(("**in all**".to_string(), max_score(exam, true)));
    rows.extend(items(true).map(|item| (format!("{}, for extra credit", item.name), item.points)));
    let rows: Vec<String> =
        rows.iter().map(|(part, points)| format!("| {} | {points} |", part.replace('|', "\\|"))).collect();
    format!("| part | points |\n|---|---|\n{}", rows.join("\n"))
}

pub fn readme(exam: &Exam, files: &Files, has_page: bool) -> String {
    let (bundle, level) = (exam.bundle(), first_level(files));
    let (game, file) = (&bundle.game, format!("{}.rhai", bundle.kind));
    let extras = files.keys().filter(|name| name.ends_with(".rhai") && **name != file && !name.contains('/'));
    let with: String = extras.map(|name| format!(" --with {name}")).collect();
    let (what, target) = match bundle.is_project() {
        true => ("Write your answers in the scripts of this folder, and hand in the folder or a zip of it. Leave their".to_string(), ".".to_string()),
        false => (format!("Write your answer in `{file}`, and hand in that one file. Leave its"), format!("{file}{with}")),
    };
    let page = match has_page {
        true => format!(
            "\n\nOr open `{}` in a browser, which needs nothing installed. Hand in the page that it saves.",
            page_name(exam)
        ),
        false => String::new(),
    };
    task(
        exam,
        &format!(
            "{what} settings as they are.\n\n\
         ```sh\n\
         popwing test {target} --game {game}\n\
         popwing play {level} --with {target} --game {game}\n\
         ```\n\n\
         `popwing docs` lists the functions that you can use.{page}"
        ),
    )
}

/// The studio with the handout's `files` in it, and nothing else. `edited` is a README of the instructor's.
pub fn page(exam: &Exam, studio: &str, files: &Files, edited: Option<String>) -> Outcome<String> {
    let how = "Write your answer where it says `// Write this.`, and leave the settings as they are. The tests run as you type.\n\n\
        To hand in, save your work as a page with the Share button, or download it.";
    let project = Project {
        name: exam.bundle().kind.clone(),
        files: files.clone(),
        game: Some(exam.bundle().game.clone()),
        level: Some(first_level(files).to_string()).filter(|level| !level.is_empty()),
        open: exam
            .asked()
            .find(|own| !own.signatures.is_empty())
            .or(exam.asked().next())
            .map(|own| own.file_name()),
        task: Some(edited.unwrap_or_else(|| task(exam, how))),
    };
    page::embed(studio, &project)
}

#[test]
fn the_page_has_the_task_and_the_starters_but_no_answer() {
    let saved = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved/project");
    let exam = Exam::prepare(crate::grade::assignment::Assignment::read(&saved).unwrap()).unwrap();
    let starters = exam
        .complete(&Texts::new())
        .into_iter()
        .map(|(name, text)| (format!("{name}.rhai"), text.into_bytes()));
    let files: Files = starters.chain([("level.txt".to_string(), b"king".to_vec())]).collect();
    let html = page(&exam, "<script id=\"popwing-project\">null</script>", &files, None).unwrap();
    let project = page::read("page", html.as_bytes()).unwrap();
    assert_eq!((&project.files, project.level.as_deref()), (&files, Some("level.txt")));
    for part in ["Halve a pig.", "fn test_an_odd_energy", "style, which your instructor marks | 2"] {
        assert!(html.contains(part), "{part}");
    }
    for secret in ["hidden", "a_grid", "target.hit", "number - smaller_half", "fn random_arguments"] {
        assert!(!html.contains(secret), "{secret}");
    }
}
