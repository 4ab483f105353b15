use super::{Canvas, Character, SvgSize, draw, svg};
use crate::base::color::{self, Color};
use crate::base::limits;
use crate::picture::tests::{game, marked};
use crate::picture::{Hud, Panel, Picture, Show, Tone};
use crate::sim::{Event, Sim, Timeline};
use crate::study::properties::{a_level_of_each_game, play_at_random};
use crate::world::Random;

#[test]
fn every_game_draws_at_any_size_in_the_middle_of_any_animation() {
    for program in a_level_of_each_game() {
        let mut timeline = Timeline::new(Sim::start(program, 1).unwrap());
        let (mut show, mut random) = (Show::new(timeline.sim().scene()), Random::new(1));
        for turn in 0..12 {
            let now = f64::from(turn);
            if let Some(Event::Step(step)) = play_at_random(&mut timeline, &mut random) {
                show.follow(timeline.sim(), &step, now);
            }
            let mut hud = Hud::of(timeline.sim());
            (hud.cursor, hud.inspected) = (Some((0, 0)), Some(1));
            hud.panels.extend((turn % 2 == 0).then(|| Panel {
                title: "日本".into(),
                lines: vec!["語 ".repeat(70)],
                tone: Tone::Bad,
            }));
            for (index, (width, height)) in
                [(0, 0), (1, 1), (2, 40), (90, 3), (random.whole(0, 60), random.whole(0, 20)), (80, 24)]
                    .into_iter()
                    .enumerate()
            {
                let now = now + index as f64 * 0.15;
                let mut canvas = Canvas::new(width as u16, height as u16, turn % 3 == 0);
                show.advance(now);
                let targets = draw(&mut canvas, &show.picture(now), &hud);
                assert!(
                    canvas
                        .rows()
                        .flatten()
                        .all(|cell| !cell.symbol.is_control() || cell.symbol == Character::COVERED)
                );
                assert!(
                    width < 80 || height < 24 || !hud.panels.is_empty() || !targets.scrolls(),
                    "{} does not fit",
                    hud.title
                );
            }
        }
    }
}

fn screen(sim: &Sim, columns: u16, rows: u16) -> Canvas {
    let (mut canvas, scene) = (Canvas::new(columns, rows, false), sim.scene());
    assert_eq!(scene.problem, None);
    draw(&mut canvas, &Picture::still(&scene), &Hud::of(sim));
    canvas
}

fn lines(canvas: &Canvas) -> Vec<String> {
    let shown = |row: &[Character]| {
        row.iter().filter(|cell| cell.symbol != Character::COVERED).map(Character::to_string).collect()
    };
    canvas.rows().map(shown).collect()
}

/// The pixels of a colour, counted from the first column and row that have any.
fn pixels(canvas: &Canvas, color: Color) -> Vec<(usize, usize)> {
    let mut found = Vec::new();
    for (y, row) in canvas.rows().enumerate() {
        for (x, cell) in row.iter().enumerate() {
            let upper = if cell.symbol == Character::PIXELS { cell.ink.color } else { cell.paper };
            found.extend((upper == color).then_some((x, y * 2)));
            found.extend((cell.paper == color).then_some((x, y * 2 + 1)));
        }
    }
    let left = found.iter().map(|pixel| pixel.0).min().unwrap_or(0);
    let top = found.iter().map(|pixel| pixel.1).min().unwrap_or(0);
    found.sort_unstable();
    found.into_iter().map(|(x, y)| (x - left, y - top)).collect()
}

/// Open space in which one unit is one pixel of a screen of 80 by 23.
const SPACE: &str = "const BOARD = \"space\"; const WIDTH = 40; const HEIGHT = 40;";

#[test]
fn a_joined_emoji_takes_two_columns() {
    let sim = game(&[("game", "fn status() { [\"👍🏽 👨‍👩‍👧 e\u{301}\", \"Score 120\"] }")]);
    let canvas = screen(&sim, 80, 24);
    assert!(lines(&canvas)[0].ends_with("👍🏽 👨‍👩‍👧 e\u{301}   Score 120   seed 0 "), "{:?}", lines(&canvas)[0]);
}

#[test]
fn cells_of_one_pixel_share_a_row() {
    let rules = "const WIDTH = 100; const HEIGHT = 60; const CELL = [1, 1];
        fn on_start() { for i in 0..60 { add(\"dot\", #{ x: i, y: i }); } }";
    let sim = game(&[("game", rules), ("dot", "const SPRITE = [\"g\"];")]);
    assert_eq!(pixels(&screen(&sim, 100, 33), color::GREEN), (0..60).map(|i| (i, i)).collect::<Vec<_>>());
}

#[test]
fn a_sprite_in_open_space_turns_counter_clockwise() {
    let turned = |angle: i32| {
        let mark = format!("#{{ x: 20, y: 20, radius: 1, sprite: [\"gg\", \"g.\"], angle: {angle} }}");
        pixels(&screen(&marked(SPACE, &mark), 80, 23), color::GREEN)
    };
    assert_eq!(turned(0), [(0, 0), (0, 1), (1, 0)]);
    assert_eq!(turned(90), [(0, 0), (0, 1), (1, 1)]);
}

#[test]
fn boxes_and_discs_cover_the_pixels_whose_middles_they_hold() {
    let mut random = Random::new(1);
    for _ in 0..20 {
        let [x, y, across, down] =
            [(15, 25), (15, 25), (3, 12), (1, 12)].map(|(low, high)| random.whole(low, high));
        let drawn = |form: String| {
            pixels(
                &screen(&marked(SPACE, &format!("#{{ x: {x}, y: {y}, color: \"red\", {form} }}")), 80, 23),
                color::RED,
            )
        };
        let square = |across: i64, down: i64| {
            (0..across as usize).flat_map(move |x| (0..down as usize).map(move |y| (x, y)))
        };
        assert_eq!(drawn(format!("box: [{across}, {down}]")), square(across, down).collect::<Vec<_>>());
        assert_eq!(
            drawn(format!("box: [{across}, {down}], angle: 90")),
            square(down, across).collect::<Vec<_>>()
        );
        let off = |at: usize| (2 * at as i64 + 1 - 2 * across).pow(2);
        let disc = square(2 * across, 2 * across).filter(|&(x, y)| off(x) + off(y) <= 4 * across * across);
        assert_eq!(drawn(format!("disc: {across}")), disc.collect::<Vec<_>>());
    }
}

#[test]
fn open_space_has_ground_coloured_text_lines_and_small_balls() {
    let marks =
        "#{ x: 20, y: 4, text: \"OVER\", color: \"red\" }, #{ x: 20, y: 8, label: \"L\", color: \"cyan\" },
        #{ line: [[0, 16], [4, 16]] }, #{ like: \"thing\", x: 30, y: 31, radius: 0.1 }";
    let canvas = screen(&marked(&format!("{SPACE} const GROUND = \"green\";"), marks), 80, 23);
    let ink = |symbol| {
        canvas.rows().skip(1).flatten().find(|cell| cell.symbol == symbol).map(|cell| cell.ink.color)
    };
    assert_eq!((ink('V'), ink('L')), (Some(color::RED), Some(color::CYAN)));
    assert_eq!(pixels(&canvas, color::GREEN).len(), 80);
    let lines = lines(&canvas);
    assert!(lines[9].contains("⠉⠉⠉⠉ ") && lines[16].contains("⠰⠆"), "{lines:#?}");
}

#[test]
fn a_panel_stands_beside_the_board() {
    let sim = marked("const WIDTH = 4; const HEIGHT = 4;", "#{ panel: \"Next\", grid: [\"ab\"] }");
    let lines = lines(&screen(&sim, 80, 24));
    let top = lines.iter().position(|line| line.contains("╭─ Next ")).unwrap();
    assert!(lines[top + 1].contains("·") && lines[top + 2].contains("│    a     b   │"), "{lines:#?}");
}

#[test]
fn art_is_drawn_only_where_it_has_room() {
    let art = format!("popwing art 1\n[main]\n{}", "rrrrrrrrrrrr\n".repeat(12));
    let rules = "const CELL = [6, 6]; fn on_start() { add(\"thing\", #{}); }";
    let sim = game(&[("game", rules), ("thing", "const SPRITE = [\"g\"];"), ("thing.art", &art)]);
    let drawn = |rows| [color::RED, color::GREEN].map(|color| pixels(&screen(&sim, 80, rows), color).len());
    assert_eq!((drawn(9), drawn(8)), ([144, 0], [0, 1]));
}

#[test]
fn wild_marks_draw_on_any_board_at_any_size() {
    let forms = [
        "box: [N, N]",
        "box: [N, N], hollow: true",
        "disc: N",
        "disc: N, hollow: true",
        "text: \"日本\", size: N",
    ];
    let more = [
        "line: [[N, N], [N, N]], size: N",
        "grid: [[1, \"red\", 22]], size: N",
        "sprite: [\"#\"], radius: N, angle: N",
    ];
    let mut random = Random::new(2);
    for round in 0..60 {
        let panel = if round % 2 == 0 { "panel: \"P\"," } else { "" };
        let marks: String =
            forms.iter().chain(&more).map(|form| format!("#{{ x: N, y: N, {panel} {form} }},")).collect();
        let numbers = ["0", "1", "-3", "0.001", "7.5", "1e9", "-1e300", "1e308"];
        let marks: Vec<&str> =
            marks.split('N').flat_map(|part| [numbers[random.index(8)], part]).skip(1).collect();
        let board =
            [SPACE, "const WIDTH = 9; const HEIGHT = 9;", "const BOARD = \"hex\"; const CELL = [1, 1];"]
                [round % 3];
        let sim = marked(board, &marks.concat());
        for (columns, rows) in [(0, 0), (3, 5), (60, 20)] {
            assert_eq!(screen(&sim, columns, rows).rows().flatten().count(), usize::from(columns * rows));
        }
        crate::picture::plain::report(&sim).unwrap();
    }
}

#[test]
fn an_svg_has_the_size_asked_for_up_to_its_limit() {
    let size = |side: u16| format!("{side}x30").parse::<SvgSize>();
    assert!(
        svg(&marked("", ""), size(limits::SVG_SIDE).unwrap())
            .unwrap()
            .contains("width=\"5000\" height=\"600\"")
    );
    assert!(size(limits::SVG_SIDE + 1).is_err() && size(0).is_err());
}
