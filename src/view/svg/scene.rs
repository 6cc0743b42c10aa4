//! All that is in a picture of the board, in the order that it is drawn.

use super::{
    Detail,
    canvas::{Canvas, Target, flow},
    ground,
    layout::{Layout, Look},
    legend::Legend,
    names,
    pieces::Pieces,
    point::at,
    routes::{self, Routes},
    sets::Sets,
    trays,
};
use crate::rules::{Rules, Seats, SpaceId};

pub struct Scene<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    detail: Detail,
    sets: Sets,
    pieces: Pieces,
    pub routes: Option<Routes<'a>>,
    /// What each owner is called.
    pub sides: Vec<String>,
    /// Moves to show, each with its owner.
    pub trail: Vec<(SpaceId, SpaceId, usize)>,
}

impl<'a> Scene<'a> {
    pub fn new(rules: &'a Rules, layout: &'a Layout, pieces: Pieces, detail: Detail) -> Scene<'a> {
        let sets = if detail == Detail::Bare { Sets::default() } else { Sets::of(rules) };
        let routes = (detail == Detail::Full).then(|| Routes::of(rules, layout));
        let sides = Seats::names(rules.seats.owners);
        Scene { rules, layout, detail, sets, pieces, routes, sides, trail: vec![] }
    }

    /// The board itself.
    pub fn draw(&self, canvas: &mut Canvas) {
        let (rules, layout, routes) = (self.rules, self.layout, self.routes.as_ref());
        ground::draw_base(canvas, rules, layout);
        // Tracks run between round marks, but over cells.
        let (under, over) = match layout.look {
            Look::Network => (routes, None),
            Look::Cells | Look::Spiral | Look::Stones | Look::Crossings | Look::Points => {
                (None, routes)
            }
        };
        under.into_iter().for_each(|routes| routes.draw(canvas));
        ground::draw_spaces(canvas, layout, &self.sets);
        over.into_iter().for_each(|routes| routes.draw(canvas));
        if self.detail != Detail::Bare {
            routes::draw_links(canvas, rules, layout);
        }
        names::draw(canvas, rules, layout);
        routes::draw_trail(canvas, layout, &self.trail);
        // On a screen the targets are also marks, which must not hide the pieces. Clicks pass through those.
        if canvas.least_type > 0.0 {
            self.draw_targets(canvas);
        }
        self.pieces.draw(canvas, rules, layout);
        if canvas.least_type == 0.0 {
            self.draw_targets(canvas);
        }
    }

    fn draw_targets(&self, canvas: &mut Canvas) {
        for (space, spot) in self.rules.board.spaces.iter().zip(&self.layout.spots) {
            canvas.target(&spot.outline, Target::Space(&space.name));
        }
    }

    /// What goes under it: the trays, the tracks of other sides, and the legend.
    pub fn key(&self, width: f64) -> Vec<Canvas> {
        if self.detail == Detail::Bare {
            return vec![];
        }
        let mut parts =
            vec![flow(trays::all(self.rules, &self.pieces, &self.sides), width, at(22.0, 8.0))];
        if let Some(routes) = &self.routes {
            let mut legend = Legend::new(width);
            routes.explain(&mut legend, &self.sides);
            self.sets.explain(&mut legend);
            self.pieces.explain(&mut legend);
            parts.extend([routes.insets(width, &self.sides), legend.finish()]);
        }
        parts
    }
}
