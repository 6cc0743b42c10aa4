//! Tracks, branches and links. Sides whose tracks would tangle get a small diagram each.

use super::{
    canvas::{Canvas, Pen, flow},
    ground,
    lanes::{Lanes, arrow_places, arrowhead, curve},
    layout::{Layout, Look, MARK, UNIT},
    legend::{Legend, shortened},
    palette::{self, INK, WHITE},
    point::{Point, at, circle, line},
};
use crate::rules::{Rules, SpaceId, Track};

struct Route {
    name: String,
    spaces: Vec<SpaceId>,
    is_branch: bool,
    end: End,
}

#[derive(Clone, Copy, PartialEq)]
enum End {
    Off,
    Goal,
    Open,
}

/// The owners whose tracks are the same; or one track, where all have a choice of very many.
struct Side {
    owners: Vec<usize>,
    routes: Vec<Route>,
}

#[derive(Clone, Copy)]
struct Style {
    colour: &'static str,
    dashes: &'static str,
}

pub struct Routes<'a> {
    rules: &'a Rules,
    layout: &'a Layout,
    sides: Vec<Side>,
    /// How many of the sides are drawn on the board itself.
    shown: usize,
}

const MOST_ROUTES: usize = 12;

impl Route {
    fn of(track: &Track) -> Route {
        let back = track.repeats_from.map(|index| track.spaces[index]);
        let mut spaces: Vec<SpaceId> = track.spaces.iter().copied().chain(back).collect();
        spaces.dedup();
        let end =
            if track.goes_off { End::Off } else { track.goal.map_or(End::Open, |_| End::Goal) };
        Route { name: track.name.replace('_', " "), spaces, is_branch: track.branch.is_some(), end }
    }
}

impl Side {
    fn name(&self, names: &[String]) -> String {
        Vec::from_iter(self.owners.iter().map(|&owner| &*names[owner])).join(", ")
    }
}

impl<'a> Routes<'a> {
    pub fn of(rules: &'a Rules, layout: &'a Layout) -> Routes<'a> {
        let mut sides: Vec<Side> = vec![];
        for owner in 0..rules.seats.owners {
            let routes: Vec<Route> =
                rules.tracks.of(owner).take(MOST_ROUTES).map(Route::of).collect();
            let is_same = |side: &&mut Side| {
                side.routes.iter().map(|it| &it.spaces).eq(routes.iter().map(|it| &it.spaces))
            };
            match sides.iter_mut().find(is_same) {
                Some(side) => side.owners.push(owner),
                None => sides.push(Side { owners: vec![owner], routes }),
            }
        }
        if let [side] = &mut sides[..]
            && side.routes.iter().filter(|it| !it.is_branch).count() > 4
        {
            let owners = side.owners.clone();
            let alone = |route| Side { owners: owners.clone(), routes: vec![route] };
            sides = std::mem::take(&mut side.routes).into_iter().map(alone).collect();
        }
        let all = || sides.iter().flat_map(|side| &side.routes);
        let is_clear = match layout.look {
            Look::Points => all().count() <= 2,
            _ if layout.has_infield() => all().count() <= 4,
            Look::Cells | Look::Spiral | Look::Stones | Look::Crossings | Look::Network => {
                all().count() <= 2 && Lanes::for_all(all().map(|it| &it.spaces[..])).crowd() <= 2
            }
        };
        Routes { rules, layout, shown: if is_clear { sides.len() } else { 1 }, sides }
    }

    /// With the tracks of one owner alone.
    pub fn only_of(mut self, owner: usize) -> Routes<'a> {
        self.sides.retain(|side| side.owners.contains(&owner));
        for side in self.sides.iter_mut().filter(|it| it.owners.len() < self.rules.seats.owners) {
            side.owners = vec![owner];
        }
        Routes { shown: self.sides.len(), ..self }
    }

    fn is_shared(&self, side: &Side) -> bool {
        side.owners.len() == self.rules.seats.owners
    }

    /// Every route of some sides, with its style. A colour belongs to a side only if sides differ.
    fn styled(&self, sides: std::ops::Range<usize>) -> Vec<(&Side, &Route, Style)> {
        let routes =
            self.sides[sides].iter().flat_map(|side| side.routes.iter().map(move |it| (side, it)));
        let style = |(index, (side, route))| {
            let side: &Side = side;
            let colour = match self.is_shared(side) {
                // Links matter more than the way from each space to the next.
                true if !self.rules.core.links.is_empty() => "#c2ad8f",
                true => "#7a4b2a",
                false => palette::livery(side.owners[0]).line,
            };
            (side, route, Style { colour, dashes: palette::dashes(index) })
        };
        routes.enumerate().map(style).collect()
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        self.draw_sides(canvas, 0..self.shown, 1.0);
    }

    /// The board is to be drawn at `scale`, but lines and arrows keep their weight.
    fn draw_sides(&self, canvas: &mut Canvas, sides: std::ops::Range<usize>, scale: f64) {
        let (layout, routes) = (self.layout, self.styled(sides));
        let mut lanes = Lanes::for_all(routes.iter().map(|(_, route, _)| &route.spaces[..]));
        let weight = (0.55 + 0.45 * scale).min(1.0);
        for (lane, (_, route, style)) in routes.iter().enumerate() {
            let mut corners = match layout.has_infield() {
                true => route.spaces.iter().map(|&space| layout.in_lane(space, lane % 4)).collect(),
                false => lanes.corners(&route.spaces, layout, 11.0 / scale.sqrt()),
            };
            self.end_off(&mut corners, route);
            let corners: Vec<Point> = corners.into_iter().map(|corner| corner * scale).collect();
            let (step, spacing) = (layout.pitch * scale, 3.5 * UNIT * scale.sqrt());
            let radius =
                if matches!(layout.look, Look::Stones | Look::Spiral) { UNIT } else { 12.0 };
            let pen = Pen::line(style.colour, 1.9 * weight).dashed(style.dashes);
            canvas.path(&curve(&corners, radius * scale), pen);
            let ([.., before, last], size) = (&corners[..], 9.5 * weight) else { continue };
            for (place, way) in arrow_places(&corners, step, spacing) {
                if (place - *last).length() > 1.2 * step {
                    arrowhead(canvas, place + way * size / 2.0, way, style.colour, size);
                }
            }
            arrowhead(canvas, *last, *last - *before, style.colour, size);
            if route.end != End::Open {
                finish_sign(canvas, *last, *last - *before, style.colour, weight);
            }
            if !route.is_branch {
                start_sign(canvas, corners[0], style.colour, weight);
            }
        }
    }

    /// Leads a line off the board, or stops it short of what it would run into.
    fn end_off(&self, corners: &mut Vec<Point>, route: &Route) {
        let (first, last) = (corners[0], corners[corners.len() - 1]);
        let way = corners.iter().nth_back(1).map_or(at(1.0, 0.0), |&before| (last - before).unit());
        let centre = self.layout.centre(route.spaces[route.spaces.len() - 1]);
        let is_open = |way: &Point| self.layout.is_free(centre + *way * UNIT);
        let exit = match self.layout.look {
            _ if route.end != End::Off => None,
            Look::Points => Some(way * 50.0),
            Look::Spiral => None,
            _ if self.layout.has_infield() => None,
            Look::Cells | Look::Stones | Look::Crossings | Look::Network => {
                [way, way.right(), -way.right()].into_iter().find(is_open).map(|way| way * 41.0)
            }
        };
        let end = corners.len() - 1;
        match exit {
            Some(exit) if end > 0 && exit.unit().dot(way) > 0.99 => corners[end] = last + exit,
            Some(exit) => corners.push(last + exit),
            None if end == 0 => corners.push(last + way * 16.0),
            None if self.layout.look == Look::Network => corners[end] = last - way * (MARK + 4.0),
            None if route.end == End::Open || (last - first).length() < 14.0 => {
                corners[end] = last - way * 12.0;
            }
            None => {}
        }
        if self.layout.look == Look::Network {
            corners[0] = first + (corners[1] - first).unit() * (MARK + 6.0);
        }
    }

    /// A small board for each side, unless all are on the large one.
    pub fn insets(&self, width: f64, names: &[String]) -> Canvas {
        let layout = self.layout;
        if self.shown == self.sides.len() {
            return Canvas::default();
        }
        let across =
            if layout.size().x > 1.5 * layout.size().y { 2 } else { self.sides.len().min(4) };
        let scale = (width / across as f64 / layout.size().x - 0.001).min(0.5);
        let inset = |(index, side): (usize, &Side)| {
            let mut inset = Canvas::new(layout.size() * scale + at(0.0, 16.0));
            let corner = layout.corner() * -scale;
            inset.shifted(corner, scale, |canvas| ground::sketch(canvas, layout, scale));
            inset.shifted(corner, 1.0, |canvas| self.draw_sides(canvas, index..index + 1, scale));
            let name =
                if self.is_shared(side) { side.routes[0].name.clone() } else { side.name(names) };
            let name = shortened(&name, 13.0, inset.size.x);
            inset.text(at(inset.size.x / 2.0, inset.size.y - 9.0), &name, 13.0, INK);
            inset
        };
        flow(self.sides.iter().enumerate().map(inset).collect(), width, at(0.0, 4.0))
    }

    pub fn explain(&self, legend: &mut Legend, names: &[String]) {
        let routes = self.styled(0..self.shown);
        for (side, route, style) in &routes {
            let kind = if route.is_branch { "branch" } else { "track" };
            let name = match (self.is_shared(side), side.routes.len()) {
                (true, 1) if self.sides.len() == 1 => kind.into(),
                (true, _) => format!("{kind}: {}", route.name),
                (_, 1) => format!("{kind} of {}", side.name(names)),
                _ => format!("{kind} of {}: {}", side.name(names), route.name),
            };
            legend.add(&name, 38.0, |canvas, centre| sample(canvas, centre, *style, 1.9));
        }
        let left_out = self.rules.tracks.of(0).count().saturating_sub(MOST_ROUTES);
        if left_out > 0 {
            legend.note(&format!("tracks not shown: {left_out}"));
        }
        legend.add("start", 10.0, |canvas, centre| start_sign(canvas, centre, INK, 1.0));
        if routes.iter().any(|(_, route, _)| route.end != End::Open) {
            legend.add("finish", 14.0, |canvas, centre| {
                arrowhead(canvas, centre + at(4.0, 0.0), at(1.0, 0.0), INK, 9.5);
                finish_sign(canvas, centre + at(4.0, 0.0), at(1.0, 0.0), INK, 1.0);
            });
        }
        for (is_onward, name) in [(true, "link forward"), (false, "link back")] {
            if links(self.rules).any(|link| link.2 == is_onward) {
                legend.add(name, 38.0, |canvas, at| sample(canvas, at, link_style(is_onward), 2.6));
            }
        }
    }
}

fn sample(canvas: &mut Canvas, centre: Point, style: Style, width: f64) {
    let reach = at(19.0, 0.0);
    let pen = Pen::line(style.colour, width).dashed(style.dashes);
    canvas.path(&line([centre - reach, centre + reach * 0.7]), pen);
    arrowhead(canvas, centre + reach, reach, style.colour, 9.5);
}

fn start_sign(canvas: &mut Canvas, centre: Point, colour: &'static str, weight: f64) {
    canvas.path(&circle(centre, 4.2 * weight), Pen::fill(WHITE).edged(colour, 2.0 * weight));
}

fn finish_sign(canvas: &mut Canvas, tip: Point, way: Point, colour: &'static str, weight: f64) {
    let (centre, across) = (tip + way.unit() * 1.5, way.unit().right() * 6.0 * weight);
    canvas.path(&line([centre - across, centre + across]), Pen::line(colour, 2.4 * weight));
}

/// Each link, and whether it leads forward along the first player's track.
fn links(rules: &Rules) -> impl Iterator<Item = (SpaceId, SpaceId, bool)> {
    let mut numbers = vec![0; rules.board.spaces.len()];
    for track in rules.tracks.of(0).take(1) {
        track.spaces.iter().enumerate().rev().for_each(|(index, &space)| numbers[space] = index);
    }
    let links = rules.core.links.iter().filter(|(from, to)| from != to);
    links.map(move |&(from, to)| (from, to, numbers[to] > numbers[from]))
}

fn link_style(is_onward: bool) -> Style {
    match is_onward {
        true => Style { colour: "#11775d", dashes: "" },
        false => Style { colour: "#b5432a", dashes: "5 5" },
    }
}

pub fn draw_links(canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
    for (from, to, is_onward) in links(rules) {
        let (from, to, style) = (layout.centre(from), layout.centre(to), link_style(is_onward));
        let bow = (to - from).unit().right() * (10.0 + (to - from).length() * 0.12).min(40.0);
        let control = (from + to) / 2.0 + bow;
        let way = (to - control).unit();
        let path = format!("M{from}Q{control} {}", to - way * 10.0);
        canvas.path(&path, Pen::line(WHITE, 5.0));
        canvas.path(&path, Pen::line(style.colour, 2.6).dashed(style.dashes));
        canvas.path(&circle(from, 4.4), Pen::fill(style.colour));
        arrowhead(canvas, to, way, style.colour, 13.0);
    }
}

/// The moves that were last made, each from one space to another.
pub fn draw_trail(canvas: &mut Canvas, layout: &Layout, trail: &[(SpaceId, SpaceId, usize)]) {
    let weight = (canvas.least_type / 10.0).max(1.0).sqrt();
    for &(from, to, owner) in trail.iter().filter(|it| it.0 != it.1) {
        let (from, to, colour) =
            (layout.centre(from), layout.centre(to), palette::livery(owner).line);
        let control = (from + to) / 2.0
            - (to - from).unit().right() * (16.0 + (to - from).length() * 0.1).min(40.0);
        let way = (to - control).unit();
        let path = format!("M{from}Q{control} {}", to - way * 22.0);
        canvas.path(&path, Pen::line(WHITE, 6.5 * weight));
        canvas.path(&path, Pen::line(colour, 3.6 * weight));
        canvas.path(&circle(from, 5.0 * weight), Pen::fill(WHITE).edged(colour, 2.4 * weight));
        arrowhead(canvas, to - way * 13.0, way, colour, 14.0 * weight);
    }
}
