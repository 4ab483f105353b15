//! Reads who handed in each folder from the `submission_metadata.yml` of a Gradescope export.
//!
//! The file is mostly results and history. Only the lines of each folder's `:submitters:` are read.

use std::collections::BTreeMap;

pub const ROSTER: &str = "submission_metadata.yml";

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Submitter {
    pub name: String,
    pub id: String,
    pub email: String,
}

pub fn read(text: &str) -> BTreeMap<String, Vec<Submitter>> {
    let mut folders: BTreeMap<String, Vec<Submitter>> = BTreeMap::new();
    let (mut folder, mut in_list) = (String::new(), false);
    for line in text.lines().map(str::trim_end).filter(|line| !line.is_empty()) {
        if !line.starts_with(' ') {
            (folder, in_list) = (scalar(line.trim_end_matches(':')), false);
        } else if line.starts_with("  :") {
            in_list = line == "  :submitters:";
        } else if in_list {
            let people = folders.entry(folder.clone()).or_default();
            let item = line.trim_start().strip_prefix("- ");
            people.extend(item.map(|_| Submitter::default()));
            let (Some(person), Some((key, value))) =
                (people.last_mut(), item.unwrap_or(line.trim_start()).split_once(": "))
            else {
                continue;
            };
            match key {
                ":name" => person.name = scalar(value),
                ":sid" => person.id = scalar(value),
                ":email" => person.email = scalar(value),
                _ => {}
            }
        }
    }
    folders
}

fn scalar(text: &str) -> String {
    let text = text.trim();
    match text.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inside) => inside.replace("''", "'"),
        None if text.starts_with('"') => {
            serde_json::from_str(text).unwrap_or_else(|_| text.trim_matches('"').to_string())
        }
        None => text.to_string(),
    }
}

#[test]
fn only_the_present_submitters_are_read() {
    let text = "---\nsubmission_1:\n  :submitters:\n  - :name: 'Ann O''Example'\n    :sid: '007'\n  \
        - :name: \"Zo\\u00EB\"\n    :sid:\n    :email: z@example.edu\n  :history:\n  - :submitters:\n    \
        - :name: Earlier\n  :results:\n    output: |-\n      - :name: Printed\n";
    let people = &read(text)["submission_1"];
    let found: Vec<[&str; 3]> = people.iter().map(|one| [&*one.name, &one.id, &one.email]).collect();
    assert_eq!(found, [["Ann O'Example", "007", ""], ["Zoë", "", "z@example.edu"]]);
}
