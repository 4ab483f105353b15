//! Reads who handed in a file from the names in a course service's bulk download.

use std::collections::{BTreeMap, BTreeSet};

use crate::base::Ordered;

/// Where a download came from, which says what its ids mean.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Service {
    /// The id is a participant number, or a group's.
    Moodle,
    /// The id is a username.
    Blackboard,
    Brightspace,
    /// The id is a user id.
    Canvas,
    /// The id is the school's own.
    Gradescope,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Label {
    pub service: Service,
    pub name: String,
    pub id: String,
    pub late: bool,
    /// The name that the student gave the file. It is empty for a folder or a receipt.
    pub file: String,
    /// Larger for a later try, where the service keeps several.
    pub attempt: u64,
    /// Canvas's number for the file, which is larger for a later upload.
    pub upload: Option<u64>,
}

impl Label {
    fn new(service: Service, name: &str, id: &str, file: &str) -> Self {
        let [name, id, file] = [name, id, file].map(str::to_string);
        Self { service, name, id, late: false, file, attempt: 0, upload: None }
    }
}

/// Reads the names at the top of one download. They are read together, because one alone can be
/// in doubt, and because a student may give a file a name that looks like another service's.
pub fn read_all(names: &[&str]) -> Vec<Option<Label>> {
    let each = |read: fn(&str) -> Option<Label>| names.iter().map(|name| read(name)).collect();
    let mut readings: Vec<Vec<Option<Label>>> =
        vec![each(moodle), blackboard(names), each(brightspace), canvas(names)];
    readings.order_by_key(|labels| labels.iter().filter(|label| label.is_none()).count());
    (0..names.len()).map(|index| readings.iter_mut().find_map(|labels| labels[index].take())).collect()
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_123_assignsubmission_file`, then `_` and the file's name unless it is a folder.
fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    Some(Label::new(Service::Moodle, name, id, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `TITLE_USER_attempt_2025-03-01-10-11-12_file`, or `.txt` in place of `_file` for the receipt.
/// A title and a username may both hold `_`, so the title is what all the names share.
fn blackboard(names: &[&str]) -> Vec<Option<Label>> {
    fn split(name: &str) -> Option<(&str, u64, &str)> {
        name.match_indices("_attempt_").find_map(|(at, mark)| {
            let (date, rest) = name[at + mark.len()..].split_at_checked("2025-03-01-10-11-12".len())?;
            let numbers: Vec<&str> = date.split('-').filter(|word| is_number(word)).collect();
            let file = if rest == ".txt" { "" } else { rest.strip_prefix('_').unwrap_or(rest) };
            (numbers.len() == 6).then_some((&name[..at], numbers.concat().parse().ok()?, file))
        })
    }
    let found: Vec<_> = names.iter().map(|name| split(name)).collect();
    let heads = || found.iter().flatten().map(|parts| parts.0);
    let first = heads().next().unwrap_or("");
    let shared = |head: &str| head.bytes().zip(first.bytes()).take_while(|(a, b)| a == b).count();
    let shared = heads().map(shared).min().unwrap_or(0);
    let title = first.as_bytes()[..shared].iter().rposition(|&byte| byte == b'_');
    let label = |&(head, attempt, file): &(&str, u64, &str)| {
        let user = &head[title.or_else(|| head.rfind('_'))? + 1..];
        Some(Label { attempt, ..Label::new(Service::Blackboard, user, user, file) })
    };
    found.iter().map(|parts| parts.as_ref().and_then(label)).collect()
}

/// `123-456 - Full Name - Mar 1, 2025 1011 AM`, then ` - ` and the file's name unless it is a folder.
fn brightspace(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split(" - ").collect();
    let (id, _) = parts[0].split_once('-').filter(|(user, task)| is_number(user) && is_number(task))?;
    let dated = (2..parts.len()).find_map(|at| Some((at, minute_of(parts[at])?)));
    // A date in another language gives no order, so every try then counts as the latest.
    let has_year = |&at: &usize| parts[at].split([' ', ',']).any(|word| word.len() == 4 && is_number(word));
    let (at, attempt) = dated.or_else(|| Some(((2..parts.len()).find(has_year)?, 0)))?;
    let (name, file) = (parts[1..at].join(" - "), parts[at + 1..].join(" - "));
    Some(Label { attempt, ..Label::new(Service::Brightspace, &name, id, &file) })
}

/// Reads `Mar 1, 2025 1011 AM` as 202503011011.
fn minute_of(date: &str) -> Option<u64> {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let date = date.to_lowercase().replace([',', ':', '.'], "");
    let words: Vec<&str> = date.split_whitespace().collect();
    let [first, second, year, time, ref half @ ..] = words[..] else { return None };
    let (month, day) = if is_number(first) { (second, first) } else { (first, second) };
    let month = MONTHS.iter().position(|name| month.starts_with(name))? as u64 + 1;
    let [day, year, time] = [day, year, time].map(|word| word.parse::<u16>().ok().map(u64::from));
    let time = match half.first() {
        Some(half) => time? % 1200 + if half.starts_with("pm") { 1200 } else { 0 },
        None => time?,
    };
    Some(((year? * 100 + month) * 100 + day?) * 10_000 + time)
}

/// A group's name may end in a number and a file's may start with one, so `team_1_23_456_a.rhai` has
/// two readings. The one wins whose file number is nearest to those of the names that have only one.
fn canvas(names: &[&str]) -> Vec<Option<Label>> {
    let readings: Vec<Vec<Label>> = names.iter().map(|name| canvas_readings(name)).collect();
    let certain = readings.iter().filter(|found| found.len() == 1).filter_map(|found| found[0].upload);
    let certain: BTreeSet<u64> = certain.collect();
    let usual = certain.iter().nth(certain.len() / 2).copied();
    let choose = |mut found: Vec<Label>| {
        let [plain, group] = &found[..] else { return found.pop() };
        let (early, late) = (plain.upload.unwrap_or(0), group.upload.unwrap_or(0));
        let digits = |number: u64| number.max(1).ilog10();
        let distance = |number: u64| usual.map(|usual| digits(number).abs_diff(digits(usual)));
        let is_group = match distance(late).cmp(&distance(early)) {
            std::cmp::Ordering::Equal => {
                plain.id.len() <= 2 && late >= 100 && digits(late) + 1 >= digits(early) && digits(early) >= 1
            }
            order => order.is_lt(),
        };
        Some(found.swap_remove(usize::from(is_group)))
    };
    let mut labels: Vec<Option<Label>> = readings.into_iter().map(choose).collect();
    // The members of a group share a file. Different files with one number are not Canvas's.
    let mut files: BTreeMap<u64, BTreeSet<String>> = BTreeMap::new();
    for label in labels.iter().flatten() {
        label.upload.map(|upload| files.entry(upload).or_default().insert(label.file.clone()));
    }
    for label in &mut labels {
        label.take_if(|label| label.upload.is_some_and(|upload| files[&upload].len() > 1));
    }
    labels
}

/// `lastfirst_LATE_123_4567_file.rhai`, where `LATE` is optional. Anonymous grading has `anon_a1B2c`
/// for the name and the first number. A text or a link is `lastfirst_123_text.html`.
fn canvas_readings(name: &str) -> Vec<Label> {
    let words: Vec<&str> = name.split('_').collect();
    let anonymous = matches!(words[..], ["anon", ..] | ["LATE", "anon", ..]);
    let is_page = |at: usize| matches!(words[at..], ["text.html" | "link.html"]);
    let is_id = |&at: &usize| {
        let is_followed = is_page(at + 1) || (is_number(words[at + 1]) && at + 2 < words.len());
        is_followed && if anonymous { words[at - 1] == "anon" } else { is_number(words[at]) }
    };
    let Some(first) = (1..words.len() - 1).find(is_id) else { return Vec::new() };
    let read = |at: usize| {
        let who = words[..at].iter().copied().filter(|word| *word != "LATE").collect::<Vec<_>>().join("_");
        let is_odd =
            |c: char| (c.is_uppercase() && at == first) || (c.is_ascii() && !c.is_alphanumeric() && c != '_');
        let (upload, file) =
            if is_page(at + 1) { (None, at + 1) } else { (words[at + 1].parse().ok(), at + 2) };
        let label = Label::new(Service::Canvas, &who, words[at], &words[file..].join("_"));
        (!who.contains(is_odd)).then(|| Label { late: words[..at].contains(&"LATE"), upload, ..label })
    };
    if let Some(label) = quiz(&words, first) {
        return vec![label];
    }
    let second = Some(first + 1).filter(|at| words[first - 1] != "LATE" && at + 1 < words.len() && is_id(at));
    match second {
        Some(second) if is_page(second + 1) => read(second).into_iter().collect(),
        _ => [first].into_iter().chain(second).filter_map(read).collect(),
    }
}

/// `last_first123_question_77_4567_file.rhai`, where `words[at]` is the question's number.
fn quiz(words: &[&str], at: usize) -> Option<Label> {
    let who = words[..at].join("_");
    let who = who.strip_suffix("_question")?;
    let name = who.trim_end_matches(|c: char| c.is_ascii_digit());
    let label = Label::new(Service::Canvas, name, &who[name.len()..], &words[at + 2..].join("_"));
    (name != who).then(|| Label { upload: words[at + 1].parse().ok(), ..label })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(names: &[&str]) -> Vec<String> {
        let show = |label: Label| format!("{}|{}|{}|{}", label.name, label.id, label.late, label.file);
        read_all(names).into_iter().map(|label| label.map(show).unwrap_or_default()).collect()
    }

    #[test]
    fn names_are_read_as_each_service_writes_them() {
        for (name, wanted) in [
            ("Zoë Example_12_assignsubmission_file", "Zoë Example|12|false|"),
            ("Participant_12_assignsubmission_file_", "Participant|12|false|"),
            ("Default team_assignsubmission_file_my_a.rhai", "Default team||false|my_a.rhai"),
            ("examplezoë_12_345_a_1_2_b.rhai", "examplezoë|12|false|a_1_2_b.rhai"),
            ("examplezoe_LATE_12_345_a-1.rhai", "examplezoe|12|true|a-1.rhai"),
            ("LATE_anon_a1B2c_345_a.rhai", "anon|a1B2c|true|a.rhai"),
            ("examplezoe_12_text.html", "examplezoe|12|false|text.html"),
            ("examplezoe_12_345_1_a.rhai", "examplezoe|12|false|1_a.rhai"),
            ("team_1_23_456_a.rhai", "team_1|23|false|a.rhai"),
            ("Team_1_23_456_a.rhai", "Team_1|23|false|a.rhai"),
            ("team_1_LATE_23_456_a.rhai", "team_1|23|true|a.rhai"),
            ("team_1_23_link.html", "team_1|23|false|link.html"),
            ("o-example_zoe11_question_77_901_a_b.rhai", "o-example_zoe|11|false|a_b.rhai"),
            ("Lab_1_zoe_attempt_2025-03-01-10-11-12_a_b.rhai", "zoe|zoe|false|a_b.rhai"),
            ("Lab 1_zoe_attempt_2025-03-01-10-11-12.txt", "zoe|zoe|false|"),
            ("12-34 - Zoë Example - Mar 1, 2025 1011 AM", "Zoë Example|12|false|"),
            ("12-34 - A - B - Mar 1, 2025 911 PM - a - b.rhai", "A - B|12|false|a - b.rhai"),
            ("12-34 - Zoë - 1 févr. 2025 1011", "Zoë|12|false|"),
            ("a_Example_Zoe.rhai", ""),
            ("a_12_345", ""),
            ("a_attempt_é", ""),
            ("", ""),
        ] {
            assert_eq!(read(&[name]), [wanted], "{name}");
        }
    }

    #[test]
    fn the_other_names_settle_a_doubt() {
        let canvas = ["ann_12_55501_a.rhai", "bo_13_55502_20250301_a.rhai", "team_204_5001_55503_a.rhai"];
        assert_eq!(read(&canvas)[1..], ["bo|13|false|20250301_a.rhai", "team_204|5001|false|a.rhai"]);
        let forged = ["ann_12_501_a.rhai", "bo_13_502_Ann_12_assignsubmission_file_a.rhai"];
        assert!(read(&forged)[1].starts_with("bo|13|"));
        let users = ["L_1_a_b_attempt_2025-03-01-10-11-12.txt", "L_1_cy_attempt_2025-03-01-10-11-12.txt"];
        assert_eq!(read(&users), ["a_b|a_b|false|", "cy|cy|false|"]);
        assert_eq!(read(&["ann_1_9_a.rhai", "bo_2_9_a.rhai"]), ["ann|1|false|a.rhai", "bo|2|false|a.rhai"]);
        assert_eq!(read(&["hw_1_2_di.rhai", "hw_1_2_ed.rhai"]), ["", ""]);
    }

    #[test]
    fn brightspaces_dates_sort_by_time() {
        let dates =
            ["Dec 31, 2024 1159 PM", "Feb 2, 2025 1201 AM", "Feb 2, 2025 930 AM", "Feb 2, 2025 1201 PM"];
        let later = ["Feb 2, 2025 1:05 PM", "10 February 2025 0900", "Apr 1, 2025 100 AM"];
        assert!(dates.iter().chain(&later).map(|date| minute_of(date).unwrap()).is_sorted_by(|a, b| a < b));
    }
}
