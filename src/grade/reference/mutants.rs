//! Small wrong variants of a function: a changed comparison, number or sign, or a dropped statement.

use std::ops::Range;

use super::parts::Part;
use crate::script::tokens::{self, Class, Token};

/// Calls that change nothing which a grader compares.
const DECORATION: [&str; 4] = ["show_", "print", "debug", "sound"];

#[derive(Debug, PartialEq, Eq)]
pub struct Mutation {
    /// In the file.
    pub span: Range<usize>,
    /// Empty for a dropped statement.
    pub replacement: String,
}

impl Mutation {
    pub fn apply(&self, file: &str) -> String {
        [&file[..self.span.start], &self.replacement, &file[self.span.end..]].concat()
    }

    pub fn describe(&self, file: &str) -> String {
        let old = file[self.span.clone()].split_whitespace().collect::<Vec<_>>().join(" ");
        match self.replacement.as_str() {
            "" => format!("without `{old}`"),
            new => format!("`{new}` for `{old}`"),
        }
    }
}

fn replacements(token: &Token, after_value: bool) -> Vec<String> {
    let signs: &[&str] = match token.text {
        "<" => &["<=", ">"],
        "<=" => &["<", ">="],
        ">" => &[">=", "<"],
        ">=" => &[">", "<="],
        "==" => &["!="],
        "!=" => &["=="],
        "&&" => &["||"],
        "||" if after_value => &["&&"],
        "+" => &["-"],
        "-" => &["+"],
        "+=" => &["-="],
        "-=" => &["+="],
        "*" => &["/"],
        "/" => &["*"],
        "*=" => &["/="],
        "/=" => &["*="],
        ".." => &["..="],
        "..=" => &[".."],
        "true" => &["false"],
        "false" => &["true"],
        _ => &[],
    };
    match (token.class, token.text.parse::<i64>(), token.text.parse::<f64>()) {
        (Class::Number, Ok(whole), _) => [whole.checked_add(1), (whole > 0).then(|| whole - 1)]
            .iter()
            .flatten()
            .map(i64::to_string)
            .collect(),
        (Class::Number, _, Ok(number)) => vec![format!("{:?}", number + 1.0)],
        _ => signs.iter().map(|sign| sign.to_string()).collect(),
    }
}

pub fn mutations(function: &Part) -> Vec<Mutation> {
    let tokens = tokens::split(&function.text[function.head.len()..]);
    let offset = function.start + function.head.len();
    let span = |first: &Token, last: &Token| offset + first.start..offset + last.span().end;
    let mut found = Vec::new();
    // For each open bracket, where its present statement starts.
    let mut starts = vec![0];
    for (index, token) in tokens.iter().enumerate() {
        let is_decoration =
            |&start: &usize| DECORATION.iter().any(|name| tokens[start].text.starts_with(name));
        let matters = !starts.iter().any(is_decoration);
        if matters {
            let after_value = index > 0 && tokens[index - 1].ends_value();
            let changed = replacements(token, after_value).into_iter();
            found.extend(changed.map(|replacement| Mutation { span: span(token, token), replacement }));
        }
        match token.text {
            "{" | "#{" | "(" | "[" => starts.push(index + 1),
            ")" | "]" | "}" => {
                starts.pop();
                let ends_statement = token.text == "}" && tokens[index + 1].starts_line;
                if let Some(start) = starts.last_mut().filter(|_| ends_statement) {
                    *start = index + 1;
                }
            }
            ";" => {
                let start = starts.last_mut().map_or(index, |start| std::mem::replace(start, index + 1));
                // Without a declaration, the rest would only fail to run.
                if matters && !["let", "const", ";"].contains(&tokens[start].text) {
                    found.push(Mutation { span: span(&tokens[start], token), replacement: String::new() });
                }
            }
            _ => {}
        }
    }
    found
}

#[test]
fn each_sign_number_and_statement_is_changed_but_not_text_or_effects() {
    let file = "// 1 < 2\nfn f(a) {\n let b = \"3\";\n if a < 0 { return; }\n show_text(1, -2);\n a += 2;\n}";
    let found = mutations(&super::parts::split(file).list[0]);
    let told: Vec<String> = found.iter().map(|mutation| mutation.describe(file)).collect();
    let wanted = "`<=` for `<`|`>` for `<`|`1` for `0`|without `return;`|`-=` for `+=`|`3` for `2`|`1` for `2`|without `a += 2;`";
    assert_eq!(told.join("|"), wanted);
    assert!(found[0].apply(file).contains("if a <= 0 {"));
}
