//! Pictures of boards, dice and figures.
//!
//! A picture is made of canvases, each of which knows its size, so that parts are drawn apart and then
//! set side by side; only `canvas.rs` writes elements. They use presentation attributes only, and no
//! ids, so that any number can stand in one page and any program can open them. Each space has an
//! element with `data-space`, and each tray one with `data-zone` and `data-owner`; nothing covers these.

mod canvas;
mod chart;
mod dice;
mod ground;
mod lanes;
mod layout;
mod legend;
mod lots;
mod names;
mod palette;
mod pieces;
mod point;
mod routes;
mod scene;
mod screen;
mod sets;
mod trays;
mod usage;

pub(super) use chart::{Axis, bar};
pub(super) use dice::draw_fall;
pub use palette::colour_name;
pub use screen::{InPlay, Room, fall, on_screen, side, thumbnail};
pub use usage::Usage;

use super::markup::written;
use crate::{
    engine::{Engine, State},
    rules::Rules,
};
use canvas::{Canvas, Pen};
use layout::Layout;
use maud::Markup;
use pieces::Pieces;
use point::at;
use scene::Scene;

/// How much is drawn besides the board, the pieces and their trays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Detail {
    /// Tracks and a legend.
    Full,
    /// Neither.
    Plain,
    /// Nor anything else that tells of a rule: named sets, safe spaces, links or trays.
    Bare,
}

const LEAST_WIDTH: f64 = 520.0;
const MARGIN: f64 = 14.0;

/// How a picture is to be printed.
#[derive(Clone, Debug, Default)]
pub struct Print {
    pub is_monochrome: bool,
    pub caption: String,
}

/// The board with the pieces of a state, or else as they are set out.
pub fn board(
    rules: &Rules,
    position: Option<(&Engine, &State)>,
    detail: Detail,
    print: &Print,
) -> String {
    written(printed(rules, position, detail, print))
}

pub(super) fn draw_board(
    rules: &Rules,
    position: Option<(&Engine, &State)>,
    detail: Detail,
) -> Markup {
    printed(rules, position, detail, &Print::default())
}

fn printed(
    rules: &Rules,
    position: Option<(&Engine, &State)>,
    detail: Detail,
    print: &Print,
) -> Markup {
    let layout = Layout::of(rules);
    let pieces = position.map_or_else(|| Pieces::set_out(rules), Pieces::of);
    let (scene, width) =
        (Scene::new(rules, &layout, pieces, detail), layout.size().x.max(LEAST_WIDTH));
    let mut figure = Canvas::new(layout.size());
    figure.shifted(-layout.corner(), 1.0, |canvas| scene.draw(canvas));
    let mut parts = vec![figure];
    parts.extend(scene.key(width));
    parts.push(legend::caption(&print.caption, width));
    on_paper(parts, width, print).finish(&format!("The board of {}", rules.title))
}

fn on_paper(parts: Vec<Canvas>, width: f64, print: &Print) -> Canvas {
    let mut page = page(parts, width, Some(palette::WHITE));
    if print.is_monochrome {
        page.drain_colour();
    }
    page
}

/// The board with how much each space is used.
pub fn usage(rules: &Rules, usage: &Usage, print: &Print) -> String {
    written(usage.picture(rules, print))
}

pub(super) fn draw_usage(rules: &Rules, usage: &Usage) -> Markup {
    usage.picture(rules, &Print::default())
}

/// Whose pieces are which, for a board that has no trays to say so.
pub(super) fn draw_sides(rules: &Rules) -> Markup {
    let (width, owners) = (60.0, rules.seats.owners);
    let mut key = Canvas::new(at(width * owners as f64, 24.0));
    for owner in 0..owners {
        pieces::piece(&mut key, owner, at(width * owner as f64 + 12.0, 12.0), 8.0);
        key.bold(
            at(width * owner as f64 + 36.0, 12.0),
            &format!("P{}", owner + 1),
            13.0,
            palette::INK,
        );
    }
    key.finish("The players' pieces")
}

/// The parts one under another, centred on some paper or on none.
fn page(mut parts: Vec<Canvas>, width: f64, paper: Option<&'static str>) -> Canvas {
    parts.retain(|part| part.size.y > 0.0);
    let width = parts.iter().map(|part| part.size.x).fold(width, f64::max) + 2.0 * MARGIN;
    let height = parts.iter().map(|part| part.size.y + MARGIN).sum::<f64>() + MARGIN;
    let mut page = Canvas::new(at(width, height));
    if let Some(paper) = paper {
        page.path(&point::rectangle(page.size / 2.0, page.size), Pen::fill(paper));
    }
    parts.iter().fold(MARGIN, |top, part| {
        page.place(part, at((width - part.size.x) / 2.0, top));
        top + part.size.y + MARGIN
    });
    page
}
