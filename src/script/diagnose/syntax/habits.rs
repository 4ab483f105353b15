//! Recognises what a student brings from Python, from other languages and from slides.

use super::Scene;
use super::tokens::{Class, Token};
use crate::base::{Place, Problem};

/// Words that start a statement elsewhere, and what Rhai has for each.
const STATEMENTS: &[(&[&str], &str)] = &[
    (
        &["def", "function", "func", "void"],
        "start a function with `fn`, and put its body between `{` and `}`",
    ),
    (&["elif", "elsif", "elseif"], "write `else if`"),
    (&["class"], "each file is one kind: write its fields with `let` and its functions with `fn`"),
    (&["from"], "leave this line out: `random`, `sqrt` and the rest are always there"),
    (&["var", "int", "float", "double", "bool", "string"], "declare a variable with `let`"),
    (
        &["global", "nonlocal"],
        "declare a field with `let` at the top of the file, and use it through `this.`",
    ),
    (&["raise"], "write `throw \"what went wrong\";`"),
    (&["except"], "write `try { ... } catch { ... }`"),
    (&["assert"], "write `expect(actual, wanted);`"),
    (&["del"], "write `list.remove(index);` or `entity.remove();`"),
    (&["match"], "write `switch value { 1 => ..., _ => ... }`"),
    (&["foreach"], "write `for item in list { ... }`"),
];

const SYMBOLS: &[(&str, &str)] = &[
    ("++", "write `+= 1`"),
    ("--", "write `-= 1`"),
    ("===", "write `==`"),
    ("!==", "write `!=`"),
    ("<>", "write `!=`"),
    ("=<", "write `<=`"),
    (":=", "write `let name = value;`"),
    ("->", "leave it out: a function does not say what it returns"),
    ("?", "write `if condition { one } else { other }`"),
    ("\\", "leave it out: a statement can go on over several lines"),
];

/// What word processors put in the place of a typed character.
const LOOKALIKES: &[(&str, &str)] = &[
    ("–—−‐‑", "-"),
    ("×∗", "*"),
    ("÷", "/"),
    ("≤", "<="),
    ("≥", ">="),
    ("≠", "!="),
    ("…", ".."),
    ("；", ";"),
];

impl Scene<'_> {
    /// The habit that a token shows, if any. Each of these is a mistake wherever it stands.
    pub(super) fn habit(&self, index: usize) -> Option<Problem> {
        match self.tokens[index].class {
            Class::Word => self.foreign_statement(index).or_else(|| self.foreign_word(index)),
            Class::Text => self.foreign_text(index),
            Class::Symbol => self.foreign_symbol(index).or_else(|| self.foreign_punctuation(index)),
            Class::Number if self.after(index, 1).text == ":" && self.enclosing_text(index) == "#{" => self
                .say(
                    index,
                    "a map's key must be text, but this is a number",
                    format!("write `\"{}\"`, or use an array", self.tokens[index].text),
                ),
            Class::Number | Class::Comment | Class::End => None,
        }
    }

    fn lacks(&self, index: usize, fix: &str) -> Option<Problem> {
        self.say(index, format!("Rhai has no `{}`", self.tokens[index].text), fix)
    }

    fn foreign_statement(&self, index: usize) -> Option<Problem> {
        let (word, next) = (self.tokens[index].text, self.after(index, 1));
        let follows =
            next.is_value() || matches!(next.text, ":" | "!") || (next.text == "(" && word.starts_with("el"));
        if !self.starts_statement(index) || next.starts_line || !follows {
            return None;
        }
        let lower = word.to_lowercase();
        match word {
            "print" => self.say(index, "`print` needs brackets", "write `print(value);`"),
            "import" if next.class == Class::Word => {
                self.say(index, format!("Rhai has no module `{}`", next.text), STATEMENTS[3].1)
            }
            _ if lower != word
                && ["if", "else", "for", "while", "let", "const", "fn", "return"].contains(&&*lower) =>
            {
                self.lacks(index, &format!("write `{lower}`, in lower case"))
            }
            _ => self.lacks(index, STATEMENTS.iter().find(|entry| entry.0.contains(&word))?.1),
        }
    }

    fn foreign_word(&self, index: usize) -> Option<Problem> {
        let (token, before, next) = (&self.tokens[index], self.before(index, 1), self.after(index, 1));
        let is_infix = before.ends_value() && !self.starts_statement(index);
        match token.text {
            "and" | "AND" if before.ends_value() => self.lacks(index, "write `&&`"),
            "or" | "OR" if before.ends_value() => self.lacks(index, "write `||`"),
            "not" if next.text == "in" => self.say(index, "Rhai has no `not in`", "write `!in`"),
            "not" if next.is_value() => self.lacks(index, "write `!`, as in `!done` or `!(a == b)`"),
            "is" if is_infix && next.text == "not" => self.say(index, "Rhai has no `is not`", "write `!=`"),
            "is" if is_infix => self.lacks(index, "write `==`"),
            "lambda" if next.is_name() || next.text == ":" => self.lacks(index, "write `|x| x + 1`"),
            "mut" if before.text == "let" && next.is_name() => {
                self.lacks(index, "leave it out: every variable can change")
            }
            "null" | "nil" if before.text != "let" => self.lacks(index, "write `()` for nothing"),
            "if" if is_infix
                && self.line_of(index).any(|at| self.tokens[at].text == "else")
                && !self.line_has(index, "{") =>
            {
                self.say(index, "in Rhai the `if` comes first", "write `if condition { one } else { other }`")
            }
            "for" if is_infix && self.enclosing_text(index) == "[" => self.say(
                index,
                "Rhai has no list comprehensions",
                "write `list.map(|x| x + 1)`, or `push` in a `for` loop",
            ),
            "for"
                if next.text == "("
                    && (self.after(index, 3).text == "=" || self.after(index, 4).text == "=") =>
            {
                self.say(
                    index,
                    "a `for` loop goes through a range or an array",
                    "write `for i in 0..count { ... }`",
                )
            }
            "for" if next.is_name() && self.after(index, 2).text == "," => self.say(
                index + 2,
                "a `for` loop takes one item at a time",
                "for the index too, write `for (item, index) in list`",
            ),
            "f" if next.class == Class::Text && next.start == token.span().end => {
                self.say(index, "Rhai has no f-strings", "use backticks and `${ }`, as in `x is ${x}`")
            }
            word if !word.is_ascii() => {
                self.say(index, format!("`{word}` cannot be a name"), "use only a to z, digits and `_`")
            }
            _ => None,
        }
    }

    fn foreign_text(&self, index: usize) -> Option<Problem> {
        let text = self.tokens[index].text;
        let rest = &self.file.text[self.tokens[index].start..];
        if rest.starts_with("\"\"\"") || rest.starts_with("'''") {
            return self.say(index, "Rhai has no triple quotes", "start each line of a comment with `//`");
        }
        let inside = text.strip_prefix('\'')?.trim_end_matches('\'');
        if inside.starts_with('\\') || (inside.chars().count() == 1 && text.ends_with('\'')) {
            return None;
        }
        self.say(index, "text needs double quotes", format!("write \"{inside}\""))
    }

    fn foreign_symbol(&self, index: usize) -> Option<Problem> {
        let symbol = self.tokens[index].text;
        if let Some((_, plain)) =
            LOOKALIKES.iter().find(|entry| entry.0.contains(symbol) && !symbol.is_ascii())
        {
            return self.say(
                index,
                format!("`{symbol}` only looks like `{plain}`"),
                format!("delete it and type `{plain}`"),
            );
        }
        match symbol {
            _ if symbol.contains(crate::base::text::is_unsafe) => self.say(
                index,
                "there is an invisible control character here",
                "delete it, or type the line again",
            ),
            "“" | "”" | "„" | "‘" | "’" | "«" | "»" => self.say(
                index,
                "this is a curly quote, as slides and word processors make",
                "delete it and type a straight one: \"",
            ),
            "#" if self.after(index, 1).text == "{" => {
                self.say(index, "a map starts with `#{`", "take out the space")
            }
            "#" => self.say(index, "`#` does not start a comment in Rhai", "write `//`"),
            "=>" if index == self.index
                && self.before(index, 1).ends_value()
                && self.after(index, 1).is_value() =>
            {
                self.say(index, "`=>` does not compare", "write `>=`")
            }
            _ => self.lacks(index, SYMBOLS.iter().find(|entry| entry.0 == symbol)?.1),
        }
    }

    /// `a, b = b, a`, at its first comma.
    fn swap(&self, index: usize) -> Option<Problem> {
        let first = (0..index).rfind(|&at| self.starts_statement(at))?;
        let code = self.file.text[self.tokens[first].start..].split([';', '\n', '}']).next()?;
        let (left, right) = code.split_once('=')?;
        let ((a, b), (c, d)) = (left.split_once(',')?, right.split_once(',')?);
        let [a, b, c, d] = [a, b, c, d].map(str::trim);
        let fix = format!("to swap them, write `let old = {a}; {a} = {b}; {b} = old;`");
        self.say(index, "a statement handles one value at a time", fix).filter(|_| a == d && b == c)
    }

    /// If the lines after it are indented, it is certain where the block ends.
    fn colon_for_a_block(&self, index: usize) -> Option<Problem> {
        let problem = self.say(
            index,
            "a block starts with `{`, not with a colon",
            "write `{` here, and `}` where the block ends",
        )?;
        let (text, colon) = (&self.file.text, &self.tokens[index]);
        let is_inside = |token: &&Token| !token.starts_line || token.indent > colon.indent;
        let last = self.tokens[index + 1..].iter().take_while(is_inside).last();
        let Some(last) = last.filter(|_| self.after(index, 1).starts_line) else { return Some(problem) };
        let line_at = |at: usize| Place::new(self.file, at..at).line_span();
        let (end, line) = (line_at(last.span().end).end, &text[line_at(colon.start)]);
        let indent = &line[..line.len() - line.trim_start().len()];
        Some(problem.replacing(colon.start..end, &format!(" {{{}\n{indent}}}", &text[colon.start + 1..end])))
    }

    /// Symbols that Rhai also has, so they only tell something where the parser stopped.
    fn foreign_punctuation(&self, index: usize) -> Option<Problem> {
        if index != self.index {
            return None;
        }
        let (next, opener) = (self.after(index, 1), self.enclosing(index));
        let before_opener = |steps| opener.map_or("", |opener| self.before(opener, steps).text);
        let in_parameters = self.enclosing_text(index) == "(" && before_opener(2) == "fn";
        let is_call = opener.is_some_and(|opener| self.before(opener, 1).is_name());
        let head = self.statement_head(index).text;
        match (self.tokens[index].text, self.enclosing_text(index)) {
            (":", _) if in_parameters || matches!(self.before(index, 2).text, "let" | "const") => {
                self.say(index, "a name has no type after it in Rhai", "leave out the colon and the type")
            }
            (":", "[") => self.say(index, "Rhai has no slices", "write `list.extract(from..to)`"),
            (":", "{")
                if opener == index.checked_sub(2)
                    && matches!(before_opener(1), "=" | "(" | "," | "[" | ":" | "return") =>
            {
                self.say(index - 2, "a map starts with `#{`", "write `#{ name: value }`")
            }
            (":", _) if next.starts_line || ["if", "else", "for", "while", "fn"].contains(&head) => {
                self.colon_for_a_block(index)
            }
            ("=", "(") if in_parameters => self.say(
                index,
                "a parameter cannot have a default",
                "write a second function with one parameter fewer",
            ),
            ("=", "#{") => self.say(index, "a map has a colon after each name", "write `#{ name: value }`"),
            ("=", "(") if is_call && matches!(self.before(index, 1).text, "key" | "reverse") => {
                let fix = match (before_opener(1), self.before(index, 1).text) {
                    ("max", _) => {
                        "write `list.reduce(|a, b| if b.x > a.x { b } else { a }, list[0])`, with your field for `x`"
                    }
                    ("min", _) => {
                        "write `list.reduce(|a, b| if b.x < a.x { b } else { a }, list[0])`, with your field for `x`"
                    }
                    (_, "reverse") => "write `list.sort();` and then `list.reverse();`",
                    _ => "write `list.sort(|a, b| a.x - b.x);`, with your field for `x`, and then use `list`",
                };
                self.say(index - 1, format!("Rhai has no `{}=`", self.before(index, 1).text), fix)
            }
            ("=", "(") if is_call => self.say(
                index,
                "arguments have no names in Rhai",
                "give the values in order; fields go in a map, as in `#{ x: 3 }`",
            ),
            ("=", _) if ["if", "else", "while"].contains(&head) => {
                self.say(index, "`=` assigns, but a condition has to compare", "write `==`")
            }
            (",", "(") if !is_call && !in_parameters => {
                self.say(index, "Rhai has no tuples", "write an array: `[a, b]`")
            }
            (",", "{" | "") if self.swap(index).is_some() => self.swap(index),
            (",", "{" | "") if self.line_has(index, "=") || head == "return" => self.say(
                index,
                "a statement handles one value at a time",
                "write a statement for each, or use an array: `[a, b]`",
            ),
            (".", _) if next.class == Class::Number => {
                self.say(index, "a number needs a digit before its point", format!("write `0.{}`", next.text))
            }
            _ => None,
        }
    }
}
