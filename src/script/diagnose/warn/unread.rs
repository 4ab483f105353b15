//! Settings and fields that nothing reads.

use super::Warner;
use crate::base::text::{choices, nearest};
use crate::script::SPAWN;
use crate::script::diagnose::tree::{Code, Form};
use crate::script::load::settings::{GAME_SETTINGS, KIND_SETTINGS};

pub fn rules<'a>(warner: &mut Warner<'a>, code: Code<'a>) {
    if code.is(Form::Let) && code.is_top() && !code.part(0).name().starts_with('_') {
        if code.is_setting() { warner.setting(code) } else { warner.own_field(code) }
    }
}

impl<'a> Warner<'a> {
    /// The fields that this file's role gives it.
    fn role_fields(&self) -> Vec<&'a str> {
        let role = self.analysis.kind_of(self.tree).and_then(|kind| self.runtime.catalog().role_of(kind));
        role.iter().flat_map(|role| role.fields.keys().map(|name| &**name)).collect()
    }

    /// A file with an empty function is still being written, and one with no role may be there for others.
    fn is_finished_kind(&self) -> bool {
        self.kind().is_some_and(|kind| kind.role.is_some())
            && !self.is_game()
            && self.tree.root().parts().all(|part| !part.is(Form::Function) || part.part(0).parts().len() > 0)
    }

    /// Whether it is nearly a field of the role, and was warned about as that.
    fn misses_role_field(&mut self, declaration: Code) -> bool {
        let (name, field) = (declaration.part(0), declaration.part(0).name().to_lowercase());
        let is_meant =
            self.role_fields().contains(&&*field) && self.tree.declared(&field).is_none_or(Code::is_setting);
        if is_meant {
            let fix = format!("write `let {field} = {};`", declaration.part(1).brief());
            self.say("unused", name, &format!("`{}` does not set the field `{field}`", name.name()), &fix);
        }
        is_meant
    }

    fn setting(&mut self, declaration: Code<'a>) {
        let (name, Some(kind)) = (declaration.part(0), self.kind()) else { return };
        let (word, is_used) = (name.name(), name.uses().len() > 0);
        let (own, others) =
            if self.is_game() { (GAME_SETTINGS, KIND_SETTINGS) } else { (KIND_SETTINGS, GAME_SETTINGS) };
        let is_shared = || {
            self.analysis.named(word).any(|code| {
                matches!(code.form(), Form::Text | Form::Foreign)
                    || (code.is(Form::Entry) && code.function().is_none())
                    || (code.is(Form::Variable) && code.declaration().is_none())
            })
        };
        let (message, fix) = match word {
            "EDGE" if own.contains(&word) => return self.needs_verb(name, "`EDGE`", "apply_edges"),
            "EVERY" if own.contains(&word) && !is_used && kind.role.as_deref() != Some(SPAWN) => (
                "`EVERY` only spaces out a spawn rule's `on_spawn`".to_string(),
                "in `on_tick`, write `if now() % EVERY == 0 { ... }`".to_string(),
            ),
            _ if is_used || own.contains(&word) => return,
            _ if is_shared() && word == word.to_uppercase() => return,
            _ if self.misses_role_field(declaration) => return,
            _ if others.contains(&word) => {
                let place = if self.is_game() { "a kind's own file" } else { "game.rhai" };
                (format!("`{word}` has no effect in this file"), format!("move it to {place}"))
            }
            _ if self.analysis.named(word).any(|code| code.is(Form::Text)) || !self.is_finished_kind() => {
                return;
            }
            _ => {
                let near = nearest(word, own.iter().copied());
                let fix = near.map_or("use it in a hook, or remove it".into(), |near| {
                    format!("did you mean `{near}`?")
                });
                (format!("nothing reads `{word}`"), fix)
            }
        };
        self.say("unused", name, &message, &fix);
    }

    fn own_field(&mut self, declaration: Code<'a>) {
        let (name, fields) = (declaration.part(0), self.role_fields());
        let (word, setting) = (name.name(), name.name().to_uppercase().replace("COLOUR", "COLOR"));
        let is_drawn = ["COLOR", "GLYPH", "SPRITE"].contains(&&*setting) && !self.is_game();
        let is_read_here = |code: Code| {
            self.is_own(code) && (code.is(Form::Text) || (code.is(Form::Field) && !code.is_overwritten()))
        };
        let is_read = match is_drawn && self.kind().is_some_and(|kind| kind.role.is_some()) {
            true => self.analysis.named(word).any(is_read_here),
            false => {
                self.reads_field(word)
                    || self.analysis.named(word).any(|code| matches!(code.form(), Form::Text | Form::Entry))
            }
        };
        if is_read
            || name.uses().len() > 0
            || fields.contains(&word)
            || self.kind().is_none()
            || self.findings.iter().any(|told| told.problem.warning == Some("hidden"))
            || self.misses_role_field(declaration)
        {
            return;
        }
        let is_written = self.analysis.named(word).any(|code| code.is(Form::Field));
        let fix = match word {
            _ if is_drawn && is_written => {
                format!("to draw it, add `fn look() {{ #{{ {}: this.{word} }} }}`", setting.to_lowercase())
            }
            _ if is_drawn || KIND_SETTINGS.contains(&&*setting) && !is_written && !self.is_game() => {
                format!("write `const {setting} = {};`", declaration.part(1).brief())
            }
            "score" | "points" if is_written => {
                "for the score that the game shows, call `add_score(points)`".to_string()
            }
            // A box's size is read by the host, and a count may be kept only to be looked at.
            _ if is_written || ["width", "height"].contains(&word) || !self.is_finished_kind() => return,
            _ if fields.is_empty() => "use it in a hook, or remove it".to_string(),
            _ => format!("use it in a hook, or set {}, which the game reads", choices(&fields)),
        };
        self.say("unused", name, &format!("nothing reads the field `{word}`"), &fix);
    }
}
