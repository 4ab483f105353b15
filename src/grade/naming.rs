//! Reads who handed in a file from the names in Moodle's and Canvas's bulk downloads.

#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Student {
    pub name: String,
    /// The service's number for the student, where the download has one.
    pub id: String,
    pub late: bool,
}

impl Student {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_string(), ..Self::default() }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct Label {
    pub student: Student,
    /// The name that the student gave the file. It is empty for a folder.
    pub file: String,
    /// Canvas's number for the file, which no other file has.
    pub file_id: Option<String>,
}

fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_123_assignsubmission_file`, then `_` and the file's name unless it is a folder.
pub fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id)).unwrap_or((who, ""));
    let file = rest.split_once('_').map_or("", |(_, file)| file).to_string();
    Some(Label { student: Student { id: id.to_string(), ..Student::named(name) }, file, file_id: None })
}

/// `lastfirst_LATE_123_4567_file.rhai`, where `LATE` is optional. Anonymous grading has `anon_a1B2c`
/// for the name and the first number. A text or a link is `lastfirst_123_text.html`.
pub fn canvas(name: &str) -> Option<Label> {
    let words: Vec<&str> = name.split('_').collect();
    let anonymous = matches!(words[..], ["anon", ..] | ["LATE", "anon", ..]);
    let is_page = |at: usize| matches!(words[at..], ["text.html" | "link.html"]);
    let is_id = |&at: &usize| {
        let is_followed = is_page(at + 1) || (is_number(words[at + 1]) && at + 2 < words.len());
        is_followed && if anonymous { words[at - 1] == "anon" } else { is_number(words[at]) }
    };
    let at = (1..words.len() - 1).find(is_id)?;
    let who = words[..at].iter().copied().filter(|word| *word != "LATE").collect::<Vec<_>>().join("_");
    if who.contains(|c: char| c.is_uppercase() || (c.is_ascii() && !c.is_alphanumeric() && c != '_')) {
        return None;
    }
    let student = Student { name: who, id: words[at].to_string(), late: words[..at].contains(&"LATE") };
    Some(match is_page(at + 1) {
        true => Label { student, file: words[at + 1].to_string(), file_id: None },
        false => Label { student, file: words[at + 2..].join("_"), file_id: Some(words[at + 1].to_string()) },
    })
}

#[test]
fn names_are_read_as_each_service_writes_them() {
    let read = |name| {
        let Label { student, file, .. } = moodle(name).or_else(|| canvas(name))?;
        Some(format!("{}|{}|{}|{file}", student.name, student.id, student.late))
    };
    for (name, wanted) in [
        ("Zoë Example_12_assignsubmission_file", Some("Zoë Example|12|false|")),
        ("Participant_12_assignsubmission_file_", Some("Participant|12|false|")),
        ("Default team_assignsubmission_file_my_a.rhai", Some("Default team||false|my_a.rhai")),
        ("examplezoë_12_345_a_1_2_b.rhai", Some("examplezoë|12|false|a_1_2_b.rhai")),
        ("examplezoe_LATE_12_345_a-1.rhai", Some("examplezoe|12|true|a-1.rhai")),
        ("LATE_anon_a1B2c_345_a.rhai", Some("anon|a1B2c|true|a.rhai")),
        ("examplezoe_12_text.html", Some("examplezoe|12|false|text.html")),
        ("a_Example_Zoe.rhai", None),
        ("a_12_345", None),
        ("", None),
    ] {
        assert_eq!(read(name).as_deref(), wanted, "{name}");
    }
}
