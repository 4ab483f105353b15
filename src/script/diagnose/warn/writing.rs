//! Mistakes in how something is typed: operators back to front, comments, quotes and sprites.

use std::sync::Arc;

use super::Warner;
use crate::base::{File, Place, Problem};
use crate::script::diagnose::tree::{Code, Form};
use crate::script::tokens::{self, Class, Token};

/// The `//` of a comment that was meant as Python's division, given the token before it.
pub fn floor_division(file: &Arc<File>, before: &Token, comment: &Token) -> Option<Problem> {
    let rest = comment
        .text
        .strip_prefix("//")
        .filter(|_| !comment.starts_line && comment.class == Class::Comment)?;
    let words = tokens::split(rest);
    let is_prose = words.windows(2).any(|pair| pair[0].is_value() && pair[1].is_value());
    let last = words[words.len().saturating_sub(2)].text;
    let is_code = match words[0].class {
        _ if is_prose || before.text == "}" || !before.ends_value() => false,
        Class::Number if words.len() == 2 => true,
        _ if words[0].is_value() || words[0].text == "(" => matches!(last, ";" | "{" | "}" | ","),
        _ => rest.starts_with('=') && !rest.starts_with("=="),
    };
    let (span, operator) = (comment.start..comment.start + 2, if rest.starts_with('=') { "/=" } else { "/" });
    is_code.then(|| {
        Problem::script("`//` starts a comment, and does not divide")
            .at(Place::new(file, span.clone()))
            .fix(format!("write `{operator}`: on whole numbers it drops the remainder"))
            .replacing(span, "/")
    })
}

impl<'a> Warner<'a> {
    pub(super) fn writing(&mut self) {
        let tree = self.tree;
        for pair in tokens::with_comments(&tree.file.text).windows(2) {
            if let Some(problem) = floor_division(&tree.file, &pair[0], &pair[1]) {
                let span = pair[1].start..pair[1].start + 2;
                self.say_at("division", span.clone(), &problem.message, problem.fix.as_deref().unwrap_or(""))
                    .replace(span, "/");
            }
        }
        for code in tree.all() {
            match code.form() {
                Form::Assign if code.name() == "=" => self.backwards(code),
                Form::Text => self.quotes(code),
                Form::Array => self.sprite(code),
                _ => {}
            }
        }
    }

    fn backwards(&mut self, assignment: Code) {
        let (text, at) = (&self.tree.file.text, assignment.head().start);
        let sign = text.get(at + 1..at + 2).unwrap_or("");
        // `x=-1` is only tight spacing.
        let is_spaced =
            text[..at].ends_with(' ') || text.get(at + 2..).is_some_and(|rest| rest.starts_with(' '));
        if sign == "+" || (sign == "-" && is_spaced) {
            let target = assignment.part(0).brief();
            let verb = if sign == "+" { "add to" } else { "subtract from" };
            let message = format!("`={sign}` replaces `{target}`, and does not {verb} it");
            self.say_at("backwards", at..at + 2, &message, &format!("write `{sign}=`"))
                .replace(at..at + 2, &format!("{sign}="));
        }
    }

    fn quotes(&mut self, text: Code) {
        let inside = text.name();
        if text.function().is_none() || text.parent().calls(&["replace", "contains", "split", "starts_with"])
        {
            return;
        }
        let first_word =
            |rest: &'_ str| rest.split(|c| !tokens::is_word_character(c)).next().unwrap_or("").to_string();
        let is_known = |word: String| {
            word == "this"
                || self.tree.declared(&word).is_some()
                || text.names_in_scope(text.span().start).iter().any(|name| name.name() == word)
        };
        let is_filled = |part: &str| {
            part.contains('}')
                && (is_known(first_word(part)) || part[first_word(part).len()..].starts_with('('))
        };
        let (message, fixed) =
            if inside.split("${").skip(1).any(|part| part.contains('}')) && text.text().starts_with('"') {
                ("`${ }` is only filled in between backticks", inside.to_string())
            } else if inside.split('{').skip(1).take(8).any(is_filled) && !inside.contains("${") {
                ("`{ }` in text is not filled in", inside.replace('{', "${"))
            } else {
                return;
            };
        let fixed = format!("`{fixed}`");
        let fix = if fixed.len() > 60 {
            "use backticks and `${ }`".to_string()
        } else {
            format!("write it with backticks: {fixed}")
        };
        let finding = self.say("quotes", text, message, &fix);
        if !inside.contains(['\\', '`']) {
            finding.replace(text.span(), &fixed);
        }
    }

    fn sprite(&mut self, rows: Code) {
        if !rows.is_sprite() {
            return;
        }
        let width = |row: Code| row.name().chars().count();
        let widths: Vec<usize> = rows.parts().map(width).take(64).collect();
        let usual = widths.iter().max_by_key(|&a| (widths.iter().filter(|&b| a == b).count(), *a));
        if let Some((row, &usual)) = rows.parts().find(|row| Some(&width(*row)) != usual).zip(usual) {
            let message = format!("this row of the sprite is {} wide, but others are {usual}", width(row));
            let finding = self.say(
                "sprite",
                row,
                &message,
                "make every row the same length, with `.` for a clear pixel",
            );
            if width(row) < usual {
                finding.replace(row.span(), &format!("\"{}{}\"", row.name(), ".".repeat(usual - width(row))));
            }
        }
    }
}

impl Code<'_> {
    /// Whether it is rows of text under a name that says that they are a picture.
    pub fn is_sprite(self) -> bool {
        let is_rows =
            self.is(Form::Array) && self.parts().len() > 0 && self.parts().all(|row| row.is(Form::Text));
        let name = self.owner_name().to_lowercase();
        let is_drawing = || self.parts().any(|row| row.name().contains(['#', '.']));
        is_rows
            && (name.ends_with("sprite")
                || ((name.contains("sprite") || name.contains("frames")) && is_drawing()))
    }

    /// The name of the nearest `let`, `const` or map entry around it.
    pub fn owner_name(&self) -> &str {
        match self.inside(&[Form::Let, Form::Entry, Form::Call, Form::Method]) {
            Some(owner) if owner.is(Form::Let) => owner.part(0).name(),
            Some(owner) if owner.is(Form::Entry) => owner.name(),
            _ => "",
        }
    }
}
