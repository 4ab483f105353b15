//! Draws the playing screen as an SVG picture.

use std::fmt::Write;

use super::canvas::Character;
use super::{Canvas, theme};
use crate::base::color::Color;
use crate::base::{Outcome, limits};
use crate::picture::{Hud, Picture, plain};
use crate::sim::Sim;

const CELL_WIDTH: usize = 10;
const CELL_HEIGHT: usize = 20;

/// Columns and rows.
#[derive(Debug, Clone, Copy)]
pub struct SvgSize(u16, u16);

impl std::str::FromStr for SvgSize {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=limits::SVG_SIDE).contains(side));
        let size =
            text.split_once(['x', 'X']).and_then(|(columns, rows)| Some(Self(side(columns)?, side(rows)?)));
        size.ok_or_else(|| {
            format!(
                "give columns and rows of characters, each from 1 to the limit of {}, such as 120x40",
                limits::SVG_SIDE
            )
        })
    }
}

pub fn svg(sim: &Sim, SvgSize(columns, rows): SvgSize) -> Outcome<String> {
    let mut canvas = Canvas::new(columns, rows, false);
    super::draw(&mut canvas, &Picture::still(&plain::checked_scene(sim)?), &Hud::of(sim));
    let (width, height) = (usize::from(columns) * CELL_WIDTH, usize::from(rows) * CELL_HEIGHT);
    let mut svg = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"DejaVu Sans Mono,Menlo,Consolas,monospace\" font-size=\"16\">\n\
         <g shape-rendering=\"crispEdges\">\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
        theme::PAGE.hex()
    );
    for (row, cells) in canvas.rows().enumerate() {
        let upper: Vec<Color> = cells
            .iter()
            .map(|cell| if cell.symbol == Character::PIXELS { cell.ink.color } else { cell.paper })
            .collect();
        let lower: Vec<Color> = cells.iter().map(|cell| cell.paper).collect();
        if upper == lower {
            stripe(&mut svg, &upper, row * CELL_HEIGHT, CELL_HEIGHT);
        } else {
            stripe(&mut svg, &upper, row * CELL_HEIGHT, CELL_HEIGHT / 2);
            stripe(&mut svg, &lower, row * CELL_HEIGHT + CELL_HEIGHT / 2, CELL_HEIGHT / 2);
        }
    }
    svg.push_str("</g>\n");
    for (row, cells) in canvas.rows().enumerate() {
        lettering(&mut svg, cells, row * CELL_HEIGHT);
    }
    svg.push_str("</svg>\n");
    Ok(svg)
}

fn stripe(svg: &mut String, colors: &[Color], y: usize, height: usize) {
    let mut x = 0;
    for run in colors.chunk_by(|a, b| a == b) {
        let width = run.len() * CELL_WIDTH;
        if run[0] != theme::PAGE {
            let _ = writeln!(
                svg,
                "<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{}\"/>",
                run[0].hex()
            );
        }
        x += width;
    }
}

/// Each word is placed on its own, so that columns line up in any font.
fn lettering(svg: &mut String, cells: &[Character], top: usize) {
    let in_word = |cell: &Character| cell.symbol.is_ascii_graphic();
    let mut x = 0;
    for word in cells.chunk_by(|a, b| in_word(a) && in_word(b) && a.ink == b.ink) {
        let (first, color) = (word[0], word[0].ink.color.hex());
        match first.symbol {
            ' ' | Character::PIXELS | Character::COVERED => {}
            '\u{2800}'..='\u{28ff}' => {
                const DOTS: [(usize, usize); 8] =
                    [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
                for (_, (across, down)) in
                    DOTS.iter().enumerate().filter(|(bit, _)| first.symbol as u32 >> bit & 1 == 1)
                {
                    let _ = writeln!(
                        svg,
                        "<circle cx=\"{}.5\" cy=\"{}.5\" r=\"2\" fill=\"{color}\"/>",
                        x + across * 5 + 2,
                        top + down * 5 + 2
                    );
                }
            }
            _ => {
                let text: String = word.iter().map(Character::to_string).collect();
                let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                let weight = if first.ink.bold { " font-weight=\"bold\"" } else { "" };
                let _ = writeln!(
                    svg,
                    "<text x=\"{x}\" y=\"{}\" fill=\"{color}\"{weight}>{text}</text>",
                    top + 15
                );
            }
        }
        x += word.len() * CELL_WIDTH;
    }
}
