//! A picture as the studio's painter takes it. `studio/src/paint/picture.ts` is the other side.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use serde_json::{Map, Value as Json, json};
use sha2::{Digest, Sha256};

use super::{Hud, Picture};
use crate::base::color::{self, Color};
use crate::script::{ArtFile, Form, Look, Pixel, Sprite};
use crate::sim::{Figure, Scene};
use crate::world::{Board, Body, Layout};

/// How far back in a picture's looks an equal one is sought.
const RECENT_LOOKS: usize = 32;
/// Sprites whose ids are remembered. Each reload of the scripts brings new ones.
const KNOWN_SPRITES: usize = 1024;

/// Turns pictures into JSON, and sees that each piece of art is sent only once.
#[derive(Default)]
pub struct Gallery {
    /// By address. The sprite is held, so that no other can come to have that address.
    ids: FxHashMap<usize, (Arc<Sprite>, String)>,
    sent: FxHashSet<String>,
    unsent: Vec<Json>,
}

#[derive(Serialize)]
struct Stage {
    layout: &'static str,
    width: i64,
    height: i64,
    figures: Vec<f32>,
    labels: Vec<(usize, String)>,
}

/// The stage is kept apart from the rest, since it is most of a picture and is cheaper as it is.
#[derive(Serialize)]
pub struct PictureJson {
    stage: Stage,
    #[serde(flatten)]
    rest: Json,
}

/// The different looks of one picture, and whether each is a mark's.
#[derive(Default)]
struct Looks {
    all: Vec<(Look, bool)>,
    by_address: FxHashMap<*const Look, usize>,
}

impl Looks {
    fn place(&mut self, look: &Look, is_mark: bool) -> usize {
        let entry = (Look { angle: 0.0, layer: 0.0, label: None, ..look.clone() }, is_mark);
        let recent = self.all.iter().enumerate().rev().take(RECENT_LOOKS).find(|seen| *seen.1 == entry);
        recent.map(|seen| seen.0).unwrap_or_else(|| {
            self.all.push(entry);
            self.all.len() - 1
        })
    }

    /// `whole` is the game's own board, which sets the size of what has none.
    fn stage(
        &mut self,
        board: Board,
        whole: Board,
        figures: &mut dyn Iterator<Item = (&Figure, Body)>,
    ) -> Stage {
        let layout = match board.layout {
            Layout::Grid => "grid",
            Layout::Hex => "hex",
            Layout::Space => "space",
        };
        let mut stage = Stage {
            layout,
            width: board.width,
            height: board.height,
            figures: Vec::new(),
            labels: Vec::new(),
        };
        for (index, (figure, body)) in figures.enumerate() {
            let (look, address) = (&figure.look, Rc::as_ptr(&figure.look));
            let place =
                self.by_address.get(&address).copied().unwrap_or_else(|| self.place(look, figure.id == 0));
            self.by_address.insert(address, place);
            let radius = if look.sprite.is_some() && body.radius <= 0.0 {
                Look::usual_side(whole) / 2.0
            } else {
                body.radius
            };
            let numbers = [place as f64, body.x, body.y, radius, look.angle % 360.0];
            stage.figures.extend(numbers.map(|number| number.clamp(-1e12, 1e12) as f32));
            stage.labels.extend(figure.label.as_ref().map(|label| (index, label.to_string())));
        }
        stage
    }
}

impl Gallery {
    pub fn json(&mut self, picture: &Picture, hud: &Hud) -> PictureJson {
        let (scene, mut looks) = (picture.scene, Looks::default());
        let stage = looks.stage(scene.board, scene.board, &mut picture.figures());
        let panels: Vec<Json> = (scene.insets.iter())
            .map(|inset| {
                let stage = looks.stage(
                    inset.board,
                    scene.board,
                    &mut inset.marks.iter().map(|mark| (mark, mark.body)),
                );
                json!({ "title": inset.title, "stage": stage })
            })
            .collect();
        let menu: Vec<Option<usize>> =
            hud.menu.iter().map(|item| Some(looks.place(item.look.as_ref()?, false))).collect();
        let flight = picture.flight.map(|(flight, share)| {
            json!({ "look": looks.place(&flight.look, false), "path": flight.path, "share": share })
        });
        let holds = menu.get(hud.selected).copied().flatten().filter(|_| flight.is_none());
        let launcher =
            scene.launcher.as_ref().map(|look| json!({ "look": looks.place(look, true), "holds": holds }));
        let sparks: Vec<Json> = (picture.sparks.iter())
            .map(|(spark, share)| {
                json!({ "x": spark.x, "y": spark.y, "color": spark.color.hex(), "text": spark.text, "share": share })
            })
            .collect();
        let looks: Vec<Json> =
            looks.all.iter().map(|(look, is_mark)| self.look_on(scene.board, look, *is_mark)).collect();
        let mut rest = json!({
            "backdrop": self.backdrop(scene),
            "flight": flight,
            "launcher": launcher,
            "cursor": hud.cursor,
            "picked": hud.picked,
            "focus": hud.focus,
            "inspected": hud.inspected.and_then(|id| scene.drawn().position(|figure| figure.id == id)),
            "bar": hud.bar(scene),
            "menu": menu,
        });
        (rest["looks"], rest["panels"], rest["sparks"]) = (looks.into(), panels.into(), sparks.into());
        PictureJson { stage, rest }
    }

    /// The art that the pictures since the last call have named for the first time.
    pub fn take_new_art(&mut self) -> Vec<Json> {
        std::mem::take(&mut self.unsent)
    }

    fn look_on(&mut self, board: Board, look: &Look, is_mark: bool) -> Json {
        let mut json = json!({ "color": look.color.hex(), "glyph": look.glyph, "hasGlyph": look.has_glyph, "isMark": is_mark });
        let art: Vec<String> = look.fine_pictures().into_iter().map(|sprite| self.id(sprite)).collect();
        let form = look.form.as_ref().map(|form| match form {
            Form::Box(width, height) => {
                json!({ "sort": "box", "width": width, "height": height, "isHollow": look.is_hollow })
            }
            Form::Disc(radius) => json!({ "sort": "disc", "radius": radius, "isHollow": look.is_hollow }),
            Form::Tile(side) => json!({ "sort": "tile", "side": side }),
            Form::Line(points) => {
                let thickness = look.size.unwrap_or(Look::usual_side(board) / 12.0);
                json!({ "sort": "line", "points": &points[..], "thickness": thickness })
            }
            Form::Text(text) => {
                json!({ "sort": "text", "text": &text[..], "height": look.text_height(board) })
            }
        });
        let parts = [
            ("background", look.background.map(|color| color.hex().into())),
            ("art", (!art.is_empty()).then(|| art.into())),
            ("sprite", look.sprite.as_ref().map(|sprite| bitmap(sprite))),
            ("shape", look.shape.as_ref().map(|shape| json!(&shape[..]))),
            ("form", form),
        ];
        for (key, part) in parts {
            part.into_iter().for_each(|part| json[key] = part);
        }
        json
    }

    fn backdrop(&mut self, scene: &Scene) -> Json {
        let piece =
            |name: &str| Some((name.to_string(), self.id(scene.scenery.as_ref()?.sprite(name)?).into()));
        let art: Map<String, Json> = ArtFile::SCENERY.into_iter().filter_map(piece).collect();
        let backdrop = scene.backdrop;
        json!({
            "background": backdrop.background.map(Color::hex),
            "ground": backdrop.ground.map(Color::hex),
            "hasBorder": backdrop.border.is_some(),
            "hasRuler": backdrop.ruler,
            "cell": backdrop.cell,
            "art": art,
        })
    }

    fn id(&mut self, sprite: &Arc<Sprite>) -> String {
        let address = Arc::as_ptr(sprite) as usize;
        if let Some((_, id)) = self.ids.get(&address) {
            return id.clone();
        }
        let mut art = bitmap(sprite);
        let id: String =
            Sha256::digest(art.to_string())[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        if self.sent.insert(id.clone()) {
            art["id"] = id.as_str().into();
            self.unsent.push(art);
        }
        if self.ids.len() == KNOWN_SPRITES {
            self.ids.clear();
        }
        self.ids.insert(address, (sprite.clone(), id.clone()));
        id
    }
}

fn bitmap(sprite: &Sprite) -> Json {
    let mut used: Vec<Pixel> = vec![Pixel::Clear];
    let symbol = |index: usize| char::from(b'.' + index as u8);
    let mut letter = |pixel: Pixel| {
        symbol(used.iter().position(|seen| *seen == pixel).unwrap_or_else(|| {
            used.push(pixel);
            used.len() - 1
        }))
    };
    let rows: Vec<String> =
        (0..sprite.height).map(|y| (0..sprite.width).map(|x| letter(sprite.pixel(x, y))).collect()).collect();
    let ink = |pixel: Pixel| match pixel {
        Pixel::Own => json!(0),
        Pixel::Lighter => json!(42),
        Pixel::Darker => json!(-42),
        Pixel::Shade(percent) => json!(percent),
        fixed => json!(fixed.css(color::WHITE)),
    };
    let palette: Map<String, Json> =
        used.iter().enumerate().skip(1).map(|(index, pixel)| (symbol(index).into(), ink(*pixel))).collect();
    json!({ "rows": rows, "palette": palette })
}
