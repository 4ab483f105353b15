//! Applies the map from a `look()` or a mark, which may name other kinds and their art.

use crate::base::text::{choices, suggest};
use crate::base::{Outcome, Problem};
use crate::script::{Art, ArtFile, Catalog, Form, Look, Runtime};
use crate::world::{KindId, Value};

pub struct Wardrobe<'a> {
    pub catalog: &'a Catalog,
    pub runtime: &'a Runtime,
}

/// A key's value in a map, unless it is missing or `()`.
pub fn part<'a>(map: &'a Value, key: &str) -> Option<&'a Value> {
    let Value::Map(map) = map else { return None };
    map.get(key).filter(|value| !matches!(value, Value::Nothing))
}

impl Wardrobe<'_> {
    /// A look after the changes that the script of `asker` gave. The caller reads the `other` keys.
    pub fn dress(&self, asker: KindId, look: &Look, changes: &Value, other: &[&str]) -> Outcome<Look> {
        let map = match changes {
            Value::Map(map) => map,
            Value::Nothing => return Ok(look.clone()),
            other => {
                return Err(Problem::script(format!(
                    "a look must be a map such as `#{{ color: \"red\" }}`, not {}",
                    other.sort()
                )));
            }
        };
        let like = part(changes, "like").map(|name| self.catalog.kind(&name.label())).transpose()?;
        let mut look = Look {
            form: look.form.clone(),
            ..like.map_or(look, |kind| &self.catalog.scripts[kind].look).clone()
        };
        let glyph = look.glyph;
        for (key, value) in map.iter() {
            let key: &str = key;
            if key != "like" && key != "art" && !other.contains(&key) {
                look.set(key, value)?;
            }
        }
        if let Some(names) = map.get("art") {
            look.art = self.art(asker, like.unwrap_or(asker), names)?;
        } else if map.contains_key("sprite")
            || map.contains_key("shape")
            || (like.is_none() && look.glyph != glyph)
        {
            // The kind's art would hide the change.
            look.art.clear();
        }
        check_keys(&look, changes)?;
        Ok(look)
    }

    fn art(&self, asker: KindId, owner: KindId, names: &Value) -> Outcome<Vec<Art>> {
        let names = match names {
            Value::Array(names) => &names[..],
            name => std::slice::from_ref(name),
        };
        let scripts = &self.catalog.scripts;
        let files =
            || [owner, self.catalog.game].into_iter().filter_map(|kind| scripts[kind].source.art.as_ref());
        let mut found = Vec::new();
        for name in names.iter().filter(|name| !matches!(name, Value::Nothing)) {
            let name = name.text().map(str::to_lowercase).ok_or_else(|| {
                Problem::script(format!("the art must be the name of a picture, not {}", name.sort()))
            })?;
            let named = files().find(|file| file.names().contains(&name));
            let named = named.map(|file| Art::Named(file.clone(), name.as_str().into()));
            let of_kind = || {
                let look = &scripts[self.catalog.lookup(&name)?].look;
                let exists =
                    |art: &Art| !matches!(art, Art::Named(file, name) if !file.names().contains(&**name));
                look.art.first().cloned().filter(exists).or_else(|| look.sprite.clone().map(Art::Coarse))
            };
            let Some(art) = named.or_else(of_kind) else {
                self.miss(asker, &name, &files().map(|file| &**file).collect::<Vec<_>>());
                return Ok(Vec::new());
            };
            found.push(art);
        }
        Ok(found)
    }

    /// Missing art is only a warning, since the sprite or glyph can be drawn instead.
    fn miss(&self, asker: KindId, name: &str, files: &[&ArtFile]) {
        let script = &self.catalog.scripts[asker];
        let Some(hook) = script.function(if asker == self.catalog.game { "marks" } else { "look" }, 0) else {
            return;
        };
        self.runtime.met(script, hook.span.0.line().unwrap_or(0), &|| {
            let fix = match files {
                [] => format!("draw it under `[{name}]` in `{}.art`, beside this script", script.source.kind),
                _ => suggest(name, files.iter().flat_map(|file| file.names()).map(String::as_str)),
            };
            Problem::warn(super::UNDRAWN, format!("there is no art `{name}`"))
                .at(script.place_of(hook))
                .fix(fix)
        });
    }
}

/// Refuses keys that could have no effect together.
fn check_keys(look: &Look, changes: &Value) -> Outcome {
    let has = |key: &&str| part(changes, key).is_some();
    let mut forms = Look::FORMS.into_iter().chain(["grid"]).filter(has);
    if let (Some(one), Some(other)) = (forms.next(), forms.next()) {
        return Err(Problem::script(format!("one look cannot have both `{one}` and `{other}`"))
            .fix("draw the second as a mark of its own"));
    }
    let is_turned = look.angle != 0.0 && matches!(look.form, Some(Form::Line(_) | Form::Text(_)));
    let needs: [(&str, &[&str]); 3] =
        [("hollow", &["box", "disc"]), ("size", &["text", "line", "grid"]), ("legend", &["grid"])];
    // An entity can be a box without saying so here.
    let is = |form: &&str| has(form) || (*form == "box" && matches!(look.form, Some(Form::Box(..))));
    match needs.iter().find(|(key, forms)| has(key) && !forms.iter().any(is)) {
        Some((key, forms)) => {
            Err(Problem::script(format!("`{key}` has no effect without {}", choices(forms))))
        }
        None if is_turned => Err(Problem::script("`angle` has no effect on a line or on text")),
        None => Ok(()),
    }
}
