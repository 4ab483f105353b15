use std::sync::Arc;

use serde_json::{Value as Json, json};

use super::{Gallery, Hud, Picture, Show, plain};
use crate::base::{File, limits};
use crate::script::{ArtFile, Origin, Source};
use crate::sim::{Program, Sim};

/// A game of these scripts, which are named by kind, and of any `KIND.art`.
pub fn game(files: &[(&str, &str)]) -> Sim {
    let source = |(kind, text): &(&str, &str)| {
        let art = files.iter().find(|file| file.0 == format!("{kind}.art"));
        let art = art.map(|(name, text)| ArtFile::new(File::new(*name, *text)));
        Source { art, ..Source::new(*kind, File::new(format!("{kind}.rhai"), *text), Origin::Local) }
    };
    let sources = files.iter().filter(|file| !file.0.ends_with(".art")).map(source).collect();
    let level = crate::content::parse_level(&File::new("level.toml", "spawn = []")).unwrap();
    Sim::start(Arc::new(Program { game: "demo".into(), sources, level }), 0).unwrap()
}

pub fn marked(rules: &str, marks: &str) -> Sim {
    game(&[("game", &format!("{rules} fn marks() {{ [{marks}] }}")), ("thing", "")])
}

fn mistake(marks: &str) -> Option<String> {
    marked("", marks).scene().problem.map(|problem| problem.brief())
}

fn packed(gallery: &mut Gallery, sim: &Sim) -> Json {
    serde_json::to_value(gallery.json(&Picture::still(&sim.scene()), &Hud::default())).unwrap()
}

#[test]
fn a_higher_layer_is_in_front_and_a_setting_called_layer_is_not() {
    let rules = "const WIDTH = 2; fn on_start() { add(\"man\", #{ x: 1 }); add(\"goal\", #{ x: 1 }); }";
    let board = |man| plain::board(&game(&[("game", rules), ("man", man), ("goal", "")])).unwrap();
    assert_eq!(board("const LAYER = 5;"), [".g"]);
    assert_eq!(board("fn look() { #{ layer: 1 } }"), [".m"]);
}

#[test]
fn plain_text_has_grids_text_and_panels() {
    let marks = "#{ x: 1, grid: [[0, \"red\", 7], \"a.x\"], legend: #{ x: () } }, #{ text: \"Ready\" }, #{ glyph: \"o\" },
        #{ panel: \"Next\", x: 5, grid: [\".#\", \"##\"] }, #{ panel: \"Lines\", text: 12 }";
    let lines = plain::board(&marked("const WIDTH = 4; const HEIGHT = 2;", marks)).unwrap();
    assert_eq!(lines, ["..#7", ".a..", "Ready", "Next:", ".#", "##", "Lines: 12"]);
}

#[test]
fn an_entity_that_is_a_box_is_drawn_at_its_own_size() {
    let rules = "const BOARD = \"space\"; fn on_start() { for n in 1..3 { add(\"bat\", #{ width: n }); } } fn marks() {}";
    let bat = "const SHAPE = \"box\"; let width = 0; let height = 4; fn look() { #{ hollow: true } }";
    let lines = plain::board(&game(&[("game", rules), ("bat", bat)])).unwrap();
    assert_eq!(lines, ["bat at 0 0, 1 by 4", "bat at 0 0, 2 by 4"]);
}

#[test]
fn keys_that_can_have_no_effect_say_so() {
    for (mark, said) in [
        ("hollow: true", "`hollow` has no effect without `box` or `disc`"),
        ("disc: 1, size: 2", "`size` has no effect without `text`, `line` or `grid`"),
        ("legend: #{}", "`legend` has no effect without `grid`"),
        ("text: 1, angle: 9", "`angle` has no effect on a line or on text"),
        (
            "box: [1, 1], text: 1",
            "one look cannot have both `box` and `text`: draw the second as a mark of its own",
        ),
        ("like: \"thin\"", "there is no kind `thin`: did you mean `thing`?"),
        ("layr: 1", "a look has no `layr`: did you mean `layer`?"),
    ] {
        assert_eq!(mistake(&format!("#{{ {mark} }}")).as_deref(), Some(said));
    }
}

#[test]
fn settings_that_can_have_no_effect_say_so() {
    let idle = |rules, thing| {
        let sim = game(&[("game", rules), ("thing", thing)]);
        [0, 1]
            .iter()
            .flat_map(|&kind| sim.idle_looks(kind))
            .map(|problem| problem.message.clone())
            .collect::<Vec<_>>()
    };
    let both = "const SPRITE = [\"#\"]; const SHAPE = [[1, 0]];";
    assert_eq!(
        idle("const BOARD = \"space\"; const CELL = [2, 2];", both),
        ["`CELL` has no effect", "`SPRITE` has no effect"]
    );
    assert_eq!(idle("", both), ["`SHAPE` has no effect", "`SPRITE` has no effect in a terminal"]);
    assert_eq!(idle("const BOARD = \"space\"; const CELL = [2, 2]; let side = CELL[0];", ""), [""; 0]);
}

#[test]
fn marks_stop_one_past_their_limits() {
    let filled = |count: usize, item: &str| format!("{{ let all = []; all.pad({count}, {item}); all }}");
    let line = |count| format!("#{{ line: {} }}", filled(count, "[0, 0]"));
    let panels = |count| (0..count).map(|index| format!("#{{ panel: {index} }},")).collect::<String>();
    let row = format!("\"{}\"", "#".repeat(1000));
    let grid = |count: usize| {
        format!("#{{ grid: {} + [\"{}\"] }}", filled(count / 1000, &row), "#".repeat(count % 1000))
    };
    let cases: [(&dyn Fn(usize) -> String, usize); 3] =
        [(&line, limits::LINE_POINTS), (&panels, limits::PANELS), (&grid, limits::DRAWN_CELLS)];
    for (marks, limit) in cases {
        assert_eq!(mistake(&marks(limit)), None);
        assert!(mistake(&marks(limit + 1)).unwrap().contains("past the limit"));
    }
}

const ART: &str = "popwing art 1\na = #ff000080\nd = COLOR-30\n[main]\nad\n.w\n[open]\nk\n";

#[test]
fn art_is_sent_once_and_gives_way_to_a_changed_sprite() {
    let rules = "fn on_start() { for n in 0..4 { add(\"door\", #{ n: n }); } }";
    let door =
        "let n = 0; fn look() { [(), #{ art: \"Open\" }, #{ sprite: [\"#\"] }, #{ art: \"opne\" }][this.n] }";
    let (sim, mut gallery) =
        (game(&[("game", rules), ("door", door), ("door.art", ART)]), Gallery::default());
    let (picture, art) = (packed(&mut gallery, &sim), gallery.take_new_art());
    assert_eq!(art[0]["rows"], json!(["/0", ".1"]));
    assert_eq!(art[0]["palette"], json!({ "/": "#ff000080", "0": -30, "1": "#f0f0f0" }));
    let named: Vec<&Json> = picture["looks"].as_array().unwrap().iter().map(|look| &look["art"][0]).collect();
    assert_eq!(named, [&art[0]["id"], &art[1]["id"], &Json::Null, &Json::Null]);
    assert_eq!((packed(&mut gallery, &sim), gallery.take_new_art()), (picture, Vec::new()));
    assert_eq!(sim.take_warnings()[0].brief(), "there is no art `opne`: did you mean `open`?");
}

#[test]
fn a_kind_with_no_picture_of_its_own_has_that_of_its_role() {
    let rules = "const ROLES = #{ open: #{ hooks: [\"knock()\"] } };";
    let own = "const SPRITE = [\"#\"]; fn knock() {}";
    let sim = game(&[("game", rules), ("game.art", ART), ("bare", "fn knock() {}"), ("own", own)]);
    assert_eq!([1, 2].map(|kind| sim.catalog().scripts[kind].look.fine_pictures().len()), [1, 0]);
}

#[test]
fn bad_art_names_its_line_and_cause() {
    let read = |text: &str| {
        let problem = ArtFile::new(File::new("a.art", text)).pictures().err()?;
        Some(format!("{} {}", problem.place.as_ref().unwrap().line(), problem.message))
    };
    let art = |rest: &str| read(&format!("popwing art 1\n{rest}"));
    assert_eq!(read("").unwrap(), "1 this is not an art file");
    assert_eq!(read("popwing art 2").unwrap(), "1 this art needs a newer Popwing");
    for (text, said) in [
        ("[main]\n##\n#é", "4 `é` has no colour"),
        ("##", "2 this line is neither a colour nor part of a picture"),
        ("ab = red", "2 a colour must be named by one letter or digit"),
        ("a = COLOR+101", "2 `COLOR+101` is no shade"),
        ("a = rouge", "2 there is no colour `rouge`"),
        ("[a]\n[b]\n#", "2 the picture `a` has no rows"),
        ("[a]\n#\n[A]\n#", "4 there are two pictures called `a`"),
    ] {
        assert_eq!(art(text).as_deref(), Some(said));
    }
    let row = |name: &'static str| move |width: usize| format!("[{name}]\n{}", "#".repeat(width));
    let pictures = |count| (0..count).map(|index| format!("[{index}]\n#\n")).collect::<String>();
    let cases: [(&dyn Fn(usize) -> String, usize); 3] = [
        (&row("main"), limits::SPRITE_SIDE),
        (&row("backdrop"), limits::BACKDROP_SIDE),
        (&pictures, limits::ART_PICTURES),
    ];
    for (text, limit) in cases {
        assert_eq!(art(&text(limit)), None);
        assert!(art(&text(limit + 1)).unwrap().contains("past the limit"));
    }
}

#[test]
fn a_sound_plays_with_its_part_of_the_story_and_only_once() {
    let mut sim = game(&[("game", ""), ("thing", "")]);
    let mut show = Show::new(sim.scene());
    let line = "eval sound([\"A4\", [\"-\", 1], \"C#5\"], \"sine\"); show_flight(\"thing\", [[0, 0]]); sound(\"pop\"); sound(\"pop\")";
    sim.play(line, |sim, step, _| show.follow(sim, step, 0.0)).unwrap();
    let notes: Vec<_> = show
        .take_sounds()
        .concat()
        .iter()
        .map(|note| (note.voice, note.from.round(), note.seconds))
        .collect();
    assert_eq!(notes, [("sine", 440.0, 0.15), ("sine", 0.0, 1.0), ("sine", 554.0, 0.15)]);
    show.advance(1.0);
    assert_eq!((show.take_sounds().len(), show.take_sounds().len(), sim.tick()), (1, 0, 0));
}

#[test]
fn the_end_has_a_fanfare_unless_the_game_plays_a_tune() {
    let lengths = |line: &str| {
        let mut sim = game(&[("game", "")]);
        let mut show = Show::new(sim.scene());
        sim.play(line, |sim, step, _| show.follow(sim, step, 0.0)).unwrap();
        show.take_sounds().iter().map(|sound| sound.len()).collect::<Vec<_>>()
    };
    assert_eq!(lengths("eval sound(\"boom\"); lose()"), [1, 3]);
    assert_eq!(lengths("eval sound([[\"C4\", 1]]); win()"), [1]);
}

#[test]
fn a_wrong_sound_says_why() {
    let said = |call: &str| {
        let outcome = game(&[("game", "")]).play(&format!("eval sound({call})"), |_, _, _| {});
        outcome.err().map(|problem| problem.brief())
    };
    assert_eq!(said("\"popp\"").unwrap(), "there is no sound `popp`: did you mean `pop`?");
    assert_eq!(said("\"C4\"").unwrap(), "there is no sound `C4`: notes go in an array: `sound([\"C4\"])`");
    assert!(said("[\"H4\"]").unwrap().starts_with("\"H4\" is not a note"));
    let notes = |count| said(&format!("[{}]", "440,".repeat(count)));
    let held = |seconds| said(&format!("[[440, {seconds}]]"));
    assert_eq!((notes(limits::SOUND_NOTES), held(limits::NOTE_SECONDS)), (None, None));
    assert!(
        notes(limits::SOUND_NOTES + 1).unwrap().contains("limit")
            && held(limits::NOTE_SECONDS + 1).unwrap().contains("limit")
    );
}

#[test]
fn a_game_with_its_own_sound_function_keeps_it() {
    let rules =
        "fn sound(name) { add_score(name.len()); } fn on_start() { add(\"thing\", #{}); sound(\"a\"); }";
    let sim = game(&[("game", rules), ("thing", "fn on_add() { sound(\"pop\"); }")]);
    assert_eq!(sim.scene().score, 4);
}

#[test]
fn every_stock_kind_has_art_and_a_copy_keeps_it_until_its_sprite_changes() {
    for program in crate::study::properties::a_level_of_each_game() {
        // Only a user's own scripts are warned of.
        let own = program.sources.iter().map(|source| Source { origin: Origin::Local, ..source.clone() });
        let sim = Sim::start(Arc::new(Program { sources: own.collect(), ..(*program).clone() }), 1).unwrap();
        let (catalog, scene) = (sim.catalog(), sim.scene());
        assert!(scene.scenery.unwrap().sprite("backdrop").is_some() && scene.problem.is_none());
        assert_eq!(sim.take_warnings(), []);
        for (kind, script) in catalog.scripts.iter().enumerate() {
            let is_drawn = catalog.kinds[kind].has_entities || script.look.sprite.is_some();
            assert_eq!(script.source.art.is_some(), is_drawn || kind == 0, "{}", script.source.kind);
            assert_eq!(sim.idle_looks(kind), []);
        }
        for source in program.sources.iter().filter(|source| source.art.is_some()) {
            let copy = |text: &str| Source::new(&source.kind, File::new("copy.rhai", text), Origin::With);
            let text = &source.file.text;
            let mut copies =
                [copy(&format!("{text}\nconst MORE = 1;")), copy(&format!("const SPRITE = [];\n{text}"))];
            crate::content::lend_stock_art(&program.game, &mut copies);
            assert_eq!(copies.map(|copy| copy.art), [source.art.clone(), None]);
        }
    }
}
