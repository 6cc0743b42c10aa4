//! Pictures for a screen. They are drawn for the room that they have, a unit to a pixel, so that the
//! board can shrink while its type stays large enough to read.

use super::{
    Detail, MARGIN,
    canvas::Canvas,
    dice, ground,
    layout::Layout,
    page,
    pieces::{self, Pieces},
    point::at,
    scene::Scene,
    sets::Sets,
};
use crate::{
    engine::{Engine, State},
    rules::{Rules, SpaceId},
    view::markup::written,
};
use serde::Deserialize;

const LEAST_TYPE: f64 = 10.5;
const LARGEST_SCALE: f64 = 2.2;
/// The board keeps this share of the height, whatever stands under it.
const LEAST_SHARE: f64 = 0.75;
/// Of the trays and the legend, where they stand beside the board.
const KEY_WIDTH: f64 = 230.0;

/// In pixels.
#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Room {
    pub width: f64,
    pub height: f64,
}

impl Default for Room {
    fn default() -> Room {
        Room { width: 640.0, height: 600.0 }
    }
}

pub struct InPlay<'a> {
    pub engine: &'a Engine,
    pub state: &'a State,
    /// What each owner is called.
    pub sides: Vec<String>,
    /// The latest moves, each with its owner.
    pub trail: Vec<(SpaceId, SpaceId, usize)>,
}

/// A game in play shows only the tracks of whoever is to move. Rules with no tracks yet show only their board.
pub fn on_screen(rules: &Rules, in_play: Option<InPlay>, room: Room) -> String {
    let layout = Layout::of(rules);
    let mut pieces = match &in_play {
        Some(it) => Pieces::of((it.engine, it.state)).in_plain_words(),
        None => Pieces::set_out(rules),
    };
    pieces.least_type = LEAST_TYPE;
    let detail = if rules.tracks.tracks.is_empty() { Detail::Bare } else { Detail::Full };
    let mut scene = Scene::new(rules, &layout, pieces, detail);
    let is_in_play = in_play.is_some();
    if let Some(InPlay { state, sides, trail, .. }) = in_play {
        scene.routes = scene.routes.map(|it| it.only_of(rules.seats.owner[state.seat()]));
        (scene.sides, scene.trail) = (sides, trail);
    }
    let [width, height] =
        [room.width, room.height].map(|it| it.clamp(240.0, 4000.0).floor() - 1.0 - 2.0 * MARGIN);
    let scale_in = |width: f64, height: f64| {
        (width / layout.size().x).min(height / layout.size().y).min(LARGEST_SCALE)
    };
    let figure = |scale: f64| {
        let mut figure = Canvas::new(layout.size() * scale);
        figure.least_type = LEAST_TYPE;
        figure.shifted(layout.corner() * -scale, scale, |canvas| scene.draw(canvas));
        figure
    };
    let (under, beside) = (scene.key(width), page(scene.key(KEY_WIDTH), KEY_WIDTH, None));
    // With room for the legend to gain a row, so that the board does not change size from move to move.
    let taken: f64 = under.iter().filter(|it| it.size.y > 0.0).map(|it| it.size.y + MARGIN).sum();
    let left = height - (taken / 60.0).ceil() * 60.0;
    let left = if height > width || !is_in_play {
        left.max(LEAST_SHARE * height)
    } else {
        left.max(height / 2.0)
    };
    let (over, by_key) = (scale_in(width, left), scale_in(width - beside.size.x, height));
    let parts = if is_in_play && by_key > over && beside.size.y <= height {
        let figure = figure(by_key);
        let mut both =
            Canvas::new(at(figure.size.x + beside.size.x, figure.size.y.max(beside.size.y)));
        both.place(&figure, at(0.0, (both.size.y - figure.size.y) / 2.0));
        both.place(&beside, at(figure.size.x, (both.size.y - beside.size.y) / 2.0));
        vec![both]
    } else {
        [figure(over)].into_iter().chain(under).collect()
    };
    written(page(parts, 0.0, None).finish(&format!("The board of {}", rules.title)))
}

/// The bare board, to be shown very small.
pub fn thumbnail(rules: &Rules) -> String {
    let layout = Layout::of(rules);
    let mut figure = Canvas::new(layout.size());
    figure.shifted(-layout.corner(), 1.0, |canvas| {
        ground::draw_base(canvas, rules, &layout);
        ground::draw_spaces(canvas, &layout, &Sets::of(rules));
    });
    written(figure.finish(&format!("The board of {}", rules.title)))
}

/// A fall by its index in [`Rules::falls`], for the tray beside the board.
pub fn fall(rules: &Rules, fall: usize) -> String {
    written(dice::draw_fall_within(rules, fall, at(160.0, 61.0)))
}

/// One of an owner's pieces.
pub fn side(owner: usize) -> String {
    let mut canvas = Canvas::new(at(26.0, 26.0));
    pieces::piece(&mut canvas, owner, at(13.0, 13.0), 10.0);
    written(canvas.finish(super::colour_name(owner)))
}
