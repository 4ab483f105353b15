//! Levels that are drawn with a `LEGEND`, and large ones in TOML.

use super::start;
use crate::base::{File, Outcome, limits};
use crate::content::level_toml::parse_in_pieces;
use crate::content::toml_pieces::{LEVEL_KEYS, LEVEL_TOKENS, LEVEL_VALUES, entity_pieces};
use crate::sim::Contents;
use crate::world::Random;

const MAZE: &str = r##""#": #{ kind: "wall" }, ".": (), "@": #{ kind: "hero" }"##;
const BOXES: &str = r##""#": #{ kind: "wall" }, " ": (), "@": #{ kind: "hero" }, ".": #{ kind: "goal" },
    "+": [#{ kind: "goal" }, #{ kind: "hero" }], "=": []"##;

/// The board, with the first letter of each entity in a cell, and `_` for a gap.
fn drawn(legend: &str, name: &str, level: &str) -> Outcome<Vec<String>> {
    let game = format!("const LEGEND = #{{ {legend} }};");
    let sim = start(
        &[("game.rhai", &game), ("wall.rhai", ""), ("hero.rhai", ""), ("goal.rhai", ""), (name, level)],
        name,
    )?;
    let world = sim.world();
    let cell = |cell| {
        let here = world.slots().filter(|&slot| world.body(slot).cell() == cell);
        Some(here.map(|slot| &world.kind_of(slot).name[..1]).collect::<String>())
            .filter(|text| !text.is_empty())
    };
    let row = |y| (0..world.board().width).map(|x| cell((x, y)).unwrap_or("_".into())).collect();
    Ok((0..world.board().height).map(row).collect())
}

#[test]
fn a_character_in_the_legend_is_a_cell() {
    let cases: [(&str, &str, &[&str]); 10] = [
        (MAZE, "...\n###\n.@.", &["___", "www", "_h_"]),
        (MAZE, "###\n#@#\n###", &["www", "whw", "www"]),
        (MAZE, "# A maze\n# # #\n\n#todo\n#,@,#  # the hero\n", &["www", "whw"]),
        (MAZE, "2 3\n###\n.@. # start\n## The end ##", &["www", "_h_"]),
        (BOXES, "; 1\n\n  ###\n###+#\n# .\t\n\n", &["__www", "wwwghw", "w_g__"]),
        (BOXES, "# Level 1 #\n@\n\n##", &["h_", "__", "ww"]),
        (BOXES, "2 2\n\n @\n#", &["_h", "w_"]),
        (r#"x: #{ kind: "wall" }, "=": ()"#, "x=x # no key\n# x\n", &["w_w"]),
        (r#"x: #{ kind: "wall" }, " ": #{ kind: "goal" }"#, "x x\nx", &["wgw", "wgg"]),
        (r#"",": #{ kind: "wall" }, ";": ()"#, ",;\n;,", &["w_", "_w"]),
    ];
    for (legend, level, wanted) in cases {
        assert_eq!(drawn(legend, "level.txt", level).unwrap(), wanted, "{level}");
    }
    assert_eq!(drawn(BOXES, "level.toml", "rows = [' # ', '', '+']").unwrap(), ["_w_", "___", "gh__"]);
}

#[test]
fn a_slip_in_a_drawn_level_is_never_taken_for_a_comment() {
    let cases = [
        (MAZE, "#####\n#.x.#\n#####", "`x` stands for nothing", 2),
        (MAZE, "##x##\n#.@.#", "`x` stands for nothing", 1),
        (BOXES, "#####\n# x@#\n#####", "`x` stands for nothing", 2),
        (BOXES, "###\n#\t#", "a tab's width", 2),
        (MAZE, "###\n##", "this row has 2 cells", 2),
        (MAZE, "# only words", "this level is empty", 1),
    ];
    for (legend, level, wanted, line) in cases {
        let problem = drawn(legend, "level.txt", level).unwrap_err();
        assert!(problem.message.contains(wanted), "{problem}");
        assert_eq!((problem.place.as_ref().unwrap().line(), problem.exit_status()), (line, 2), "{problem}");
    }
}

/// TOML's own reading of the whole file is the model.
#[test]
fn entities_read_alone_are_those_of_the_whole_file() {
    const TABLES: [&str; 9] = [
        "[[entity]]\nkind = 'a'\n",
        "  [[ \"entity\" ]] # b\nkind = 'b'\nx = 1.5\n",
        "[[entity]]\nkind = \"\"\"\n[[entity]]\"\"\"\n",
        "[[entity]]\nkind = 'c'\nlist = [\n[[1]],\n{ a = 1 }]\n",
        "[entity.inner]\na = 1\n",
        "[[entity.items]]\na = 2\n",
        "[settings.game]\nentity = [{ a = 1 }, { a = 2 }]\n",
        "\n# [[entity]]\n",
        "[[entity]]\nkind = \n",
    ];
    const ITEMS: [&str; 6] = [
        "{ kind = 'a' },",
        "\n{kind='}',m={a=[{}]}} # ]\n,",
        "{ kind = 'b', x = 2 },\n",
        " ",
        "{ kind = 'c' }",
        "3,",
    ];
    let (mut random, mut read_alone) = (Random::new(1), 0);
    for round in 0..2000 {
        let parts = if round % 2 == 0 { &TABLES[..] } else { &ITEMS[..] };
        let body: String = (0..5).map(|_| parts[random.index(parts.len())]).collect();
        let file =
            File::new("level", if round % 2 == 0 { body } else { format!("entity = [{body}]\npar = 2") });
        let pieces = entity_pieces(&file).unwrap();
        let whole = parse_in_pieces(&file, &[]).ok();
        assert_eq!(parse_in_pieces(&file, &pieces).ok(), whole, "{}", file.text);
        read_alone +=
            whole.filter(|level| matches!(level.contents, Contents::Entities(_))).map_or(0, |_| pieces.len());
    }
    assert!(read_alone > 500);
}

#[test]
fn a_toml_level_is_refused_one_past_each_limit() {
    let values = |count: usize| {
        let entity = format!("[[entity]]\na=[{}]\n", ",".repeat(996));
        [entity.repeat(count / 1000), "=".repeat(count % 1000)].concat()
    };
    type Text = fn(usize) -> String;
    let cases: [(Text, usize, &str); 4] = [
        (|count| format!("entity=[{}]", "{},".repeat(count)), limits::ENTITIES, "entity limit"),
        (|count| "=".repeat(count), LEVEL_KEYS, "keys and tables"),
        (|count| "\n".repeat(count), LEVEL_TOKENS, "words and signs"),
        (values, LEVEL_VALUES, "values"),
    ];
    for (text, limit, name) in cases {
        assert!(entity_pieces(&File::new("level", text(limit))).is_ok(), "{name}");
        assert!(entity_pieces(&File::new("level", text(limit + 1))).err().unwrap().message.contains(name));
    }
}
