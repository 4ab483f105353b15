//! `assignment.toml`, which the instructor edits.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::{Versioned, check_format};
use crate::base::limits::STEP_WORK;
use crate::base::text::{grouped, suggest};
use crate::base::{File, Ordered, Outcome, Place, Problem};
use crate::grade::limits;
use crate::grade::output::by_hand::HEADINGS;

const FORMAT: i64 = 1;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Sheet {
    pub boards: usize,
    pub seed: u64,
    pub partial_credit: bool,
    pub work: u64,
    pub hidden_tests: Visibility,
    pub autolab_problem: String,
    pub points: Vec<(String, f64)>,
    pub by_hand: Vec<HandItem>,
}

/// Points that a person gives.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct HandItem {
    pub name: String,
    pub points: f64,
    /// Extra credit is not part of the maximum, and need not be filled in.
    pub is_extra: bool,
}

/// When Gradescope shows a result.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

type Lines = BTreeMap<Spanned<String>, Spanned<f64>>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenSheet {
    #[serde(rename = "format")]
    _format: i64,
    boards: Spanned<usize>,
    seed: u64,
    #[serde(default)]
    partial_credit: bool,
    work: Spanned<u64>,
    hidden_tests: Visibility,
    autolab_problem: String,
    points: Lines,
    #[serde(default)]
    by_hand: Lines,
    #[serde(default)]
    extra_credit: Lines,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            boards: 200,
            seed: 1,
            partial_credit: false,
            work: limits::WORK,
            hidden_tests: Visibility::AfterPublished,
            autolab_problem: "Correctness".into(),
            points: Vec::new(),
            by_hand: Vec::new(),
        }
    }
}

fn parse<T: serde::de::DeserializeOwned>(file: &Arc<File>) -> Outcome<T> {
    toml::from_str(&file.text).map_err(|error| {
        let place = Place::new(file, error.span().unwrap_or(0..0));
        let line = file.text[place.line_span()].split('#').next().unwrap_or("");
        let value = line.rsplit_once('=').map_or("", |(_, value)| value.trim().trim_matches('"'));
        match value.split_once(',').filter(|_| value.replace(',', "").parse::<f64>().is_ok()) {
            Some((_, after)) => {
                let meant = value.replace(',', if after.len() >= 3 { "" } else { "." });
                Problem::input(format!("the number `{value}` has a comma")).fix(format!("write `{meant}`"))
            }
            None => Problem::input(format!("this assignment cannot be read: {}", error.message())),
        }
        .at(place)
    })
}

impl Sheet {
    /// Before anything else is read, because a newer assignment may differ in all of it.
    pub fn check_format(file: &Arc<File>) -> Outcome {
        check_format(file, parse::<Versioned>(file)?, FORMAT)
    }

    /// `known` are the checks that can be given points.
    pub fn read(file: &Arc<File>, known: &[String]) -> Outcome<Self> {
        let sheet: WrittenSheet = parse(file)?;
        let here = |span, message: String| Problem::input(message).at(Place::new(file, span));
        if !(1..=limits::BOARDS).contains(sheet.boards.get_ref()) {
            let most = grouped(limits::BOARDS as u64);
            return Err(here(sheet.boards.span(), format!("`boards` must be from 1 to {most}")));
        }
        if !(1..=STEP_WORK).contains(sheet.work.get_ref()) {
            return Err(here(sheet.work.span(), format!("`work` must be from 1 to {}", grouped(STEP_WORK))));
        }
        if let Some(name) = sheet.points.keys().find(|name| !known.contains(name.get_ref())) {
            return Err(here(name.span(), format!("the assignment has nothing called `{}`", name.get_ref()))
                .fix(suggest(name.get_ref(), known.iter().map(String::as_str)))
                .note("points that a person gives go under `[by_hand]`."));
        }
        let mut taken: Vec<&str> = known.iter().map(String::as_str).chain(HEADINGS).collect();
        for name in sheet.by_hand.keys().chain(sheet.extra_credit.keys()) {
            let text = name.get_ref().as_str();
            if taken.contains(&text) || text.trim() != text || !text.starts_with(char::is_alphanumeric) {
                return Err(here(name.span(), format!("`{text}` cannot name points that a person gives"))
                    .fix("choose a word that nothing else in the assignment has"));
            }
            taken.push(text);
        }
        let in_order = |lines: &Lines| {
            let mut lines: Vec<_> = lines.iter().collect();
            lines.order_by_key(|(name, _)| name.span().start);
            let line = |(name, points): (&Spanned<String>, &Spanned<f64>)| match *points.get_ref() {
                number if (0.0..=limits::POINTS).contains(&number) => Ok((name.get_ref().clone(), number)),
                _ => Err(here(
                    points.span(),
                    format!("points must be from 0 to {}", grouped(limits::POINTS as u64)),
                )),
            };
            lines.into_iter().map(line).collect::<Outcome<Vec<_>>>()
        };
        let mut by_hand = Vec::new();
        for (lines, is_extra) in [(&sheet.by_hand, false), (&sheet.extra_credit, true)] {
            by_hand.extend(in_order(lines)?.into_iter().map(|(name, points)| HandItem {
                name,
                points,
                is_extra,
            }));
        }
        Ok(Self {
            boards: *sheet.boards.get_ref(),
            seed: sheet.seed,
            partial_credit: sheet.partial_credit,
            work: *sheet.work.get_ref(),
            hidden_tests: sheet.hidden_tests,
            points: in_order(&sheet.points)?,
            by_hand,
            autolab_problem: sheet.autolab_problem,
        })
    }

    pub fn text(&self, title: &str) -> String {
        let Self { boards, seed, partial_credit, work, .. } = self;
        let (hidden_tests, autolab_problem) =
            (serde_json::json!(self.hidden_tests), serde_json::json!(self.autolab_problem));
        let by_hand = |is_extra: bool| {
            let items = self.by_hand.iter().filter(|item| item.is_extra == is_extra);
            lines(&items.map(|item| (item.name.clone(), item.points)).collect::<Vec<_>>())
        };
        format!(
            "# How {title} is graded. After a change, `popwing assign FOLDER` updates the rest.\n\
             format = {FORMAT}\n\n\
             # How many random boards are compared with the reference, which, and whether each earns its share.\n\
             boards = {boards}\nseed = {seed}\npartial_credit = {partial_credit}\n\n\
             # The operations that a script may use on one test or board.\n\
             work = {work}\n\n\
             # When Gradescope shows hidden tests, and the total: visible, after_due_date, after_published or hidden.\n\
             hidden_tests = {hidden_tests}\n\
             # The problem in Autolab that gets the score.\n\
             autolab_problem = {autolab_problem}\n\n\
             # Decimals are allowed, and a line that you delete is not run.\n\
             [points]\n{}\n\
             # Points that you fill in for each student in by-hand.csv, such as `style = 2`.\n\
             [by_hand]\n{}\n\
             # The same, on top of the maximum.\n\
             [extra_credit]\n{}",
            lines(&self.points),
            by_hand(false),
            by_hand(true),
        )
    }
}

fn lines(points: &[(String, f64)]) -> String {
    let mut text = String::new();
    for (name, points) in points {
        let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || matches!(c, '_' | '-'));
        let key = if is_bare { name.clone() } else { serde_json::json!(name).to_string() };
        let _ = writeln!(text, "{key} = {points}");
    }
    text
}
