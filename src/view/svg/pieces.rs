//! Pieces: a shape and a fill for each side, a number for several, and a letter for what sets one apart.

use super::{
    canvas::{Canvas, Pen},
    layout::{Layout, Look},
    legend::Legend,
    palette::{INK, WHITE, livery},
    point::{Point, at, circle, rounded, star},
};
use crate::{
    engine::{Engine, State},
    rules::{Rules, Zone},
};

/// Pieces in one place that nothing tells apart.
pub struct Group {
    pub zone: Zone,
    pub owner: usize,
    count: usize,
    /// An index into [`Pieces::traits`].
    tag: Option<usize>,
    /// The owners of the pieces that each of them carries.
    carried: Vec<usize>,
}

#[derive(Default)]
pub struct Pieces {
    pub groups: Vec<Group>,
    /// What each letter stands for.
    traits: Vec<String>,
    /// Marks and counters that are not on pieces, and not as they were at the start.
    settings: Vec<String>,
    /// On a screen, where each group is also marked with its place, and each stack with its height.
    pub least_type: f64,
}

const RADIUS: f64 = 13.5;
/// On a screen, as a share of the smallest type.
const LEAST_RADIUS: f64 = 0.7;
const MOST_ON_A_POINT: usize = 5;

impl Pieces {
    pub fn set_out(rules: &Rules) -> Pieces {
        let mut pieces = Pieces::default();
        for (index, kind) in rules.kinds.iter().enumerate() {
            for step in kind.starts.iter().flatten().map(|&step| &rules.tracks.steps[step]) {
                pieces.add(step.zone, step.owner, if index > 0 { &kind.name } else { "" }, vec![]);
            }
        }
        pieces
    }

    pub fn of((engine, state): (&Engine, &State)) -> Pieces {
        let (mut settings, at_start) = (engine.settings(state), engine.settings(engine.start()));
        settings.retain(|setting| !at_start.contains(setting));
        let mut pieces = Pieces { settings, ..Pieces::default() };
        for piece in (0..state.pieces.len()).filter(|&piece| engine.is_shown(state, piece)) {
            let (name, own) =
                (engine.step_name(state.step(piece)), engine.traits_text(state.pieces[piece]));
            let (place, track) = name.split_once('/').unzip();
            let visit =
                place.unwrap_or(name).split_once('@').map(|(_, visit)| format!("visit {visit}"));
            let own = own.trim_matches(['(', ')']).split_terminator(',').map(String::from);
            let traits: Vec<String> =
                own.chain(track.map(|track| format!("on {track}"))).chain(visit).collect();
            let carried = engine.stack_of(state, piece).filter(|&other| other != piece);
            pieces.add(
                engine.rules.tracks.steps[state.step(piece)].zone,
                engine.owner_of(piece),
                &traits.join(", "),
                carried.map(|other| engine.owner_of(other)).collect(),
            );
        }
        // A letter on every piece would tell none apart.
        if let [traits] = &pieces.traits[..]
            && pieces.groups.iter().all(|it| it.tag.is_some())
        {
            pieces.settings.push(format!("every piece: {traits}"));
            pieces.traits.clear();
            pieces.groups.iter_mut().for_each(|group| group.tag = None);
        }
        pieces
    }

    /// For someone who plays, and does not know how a position is written.
    pub fn in_plain_words(mut self) -> Pieces {
        self.settings.clear();
        for traits in &mut self.traits {
            *traits = traits.replace('=', " ");
        }
        self
    }

    fn add(&mut self, zone: Zone, owner: usize, traits: &str, carried: Vec<usize>) {
        let tag = (!traits.is_empty()).then(|| {
            self.traits.iter().position(|known| known == traits).unwrap_or_else(|| {
                self.traits.push(traits.into());
                self.traits.len() - 1
            })
        });
        let is_alike = |it: &&mut Group| {
            (it.zone, it.owner, it.tag, &it.carried) == (zone, owner, tag, &carried)
        };
        match self.groups.iter_mut().find(is_alike) {
            Some(group) => group.count += 1,
            None => self.groups.push(Group { zone, owner, count: 1, tag, carried }),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, rules: &Rules, layout: &Layout) {
        for (space, spot) in layout.spots.iter().enumerate() {
            let name = rules.board.name(space);
            let here: Vec<&Group> =
                self.groups.iter().filter(|it| it.zone == Zone::Board(space)).collect();
            match layout.look {
                Look::Points => self.pile(canvas, &here, name, spot.centre),
                Look::Cells | Look::Spiral | Look::Stones | Look::Crossings | Look::Network => {
                    self.huddle(canvas, &here, name, spot.centre, at(42.0, 42.0))
                }
            }
        }
    }

    /// Sets groups side by side in a box, smaller if they must be.
    pub fn huddle(
        &self,
        canvas: &mut Canvas,
        groups: &[&Group],
        name: &str,
        centre: Point,
        room: Point,
    ) {
        let pitch = |columns: usize| {
            (room.x / columns as f64).min(room.y / groups.len().div_ceil(columns) as f64)
        };
        let Some(columns) = (1..=groups.len()).max_by(|&a, &b| pitch(a).total_cmp(&pitch(b)))
        else {
            return;
        };
        let (pitch, rows) = (pitch(columns).min(2.4 * RADIUS), groups.len().div_ceil(columns));
        let pitch = pitch.max(1.6 * LEAST_RADIUS * canvas.least_type);
        let from_middle = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
        for (row, groups) in groups.chunks(columns).enumerate() {
            for (column, group) in groups.iter().enumerate() {
                let place = at(from_middle(column, groups.len()), from_middle(row, rows)) * pitch;
                self.draw_group(
                    canvas,
                    (group, name),
                    group.count,
                    centre + place,
                    (pitch * 0.47).min(RADIUS),
                );
            }
        }
    }

    /// Lays pieces out along a point. The last of a long row shows how many it stands for in all.
    fn pile(&self, canvas: &mut Canvas, groups: &[&Group], name: &str, base: Point) {
        let each = (MOST_ON_A_POINT / groups.len().max(1)).max(1);
        let is_short = groups.iter().map(|it| it.count).sum::<usize>() <= MOST_ON_A_POINT;
        let pitch = 33.0 * (MOST_ON_A_POINT as f64 / groups.len() as f64).min(1.0);
        let mut place = base;
        for group in groups {
            let shown = if is_short { group.count } else { group.count.min(each) };
            for index in 1..=shown {
                let count = if index == shown && shown < group.count { group.count } else { 1 };
                self.draw_group(canvas, (group, name), count, place, 15.5);
                place.y -= pitch * base.y.signum();
            }
        }
    }

    fn draw_group(
        &self,
        canvas: &mut Canvas,
        (group, name): (&Group, &str),
        count: usize,
        centre: Point,
        radius: f64,
    ) {
        if self.least_type == 0.0 {
            return self.draw_alike(canvas, group, count, centre, radius);
        }
        // Pieces grow where the board is small, so that a number can be read on them.
        let least = canvas.least_type;
        let radius = radius.max(least * LEAST_RADIUS);
        canvas.standing_at(name, group.owner, |canvas| {
            self.draw_alike(canvas, group, count, centre, radius);
            if !group.carried.is_empty() {
                let height = format!("+{}", group.carried.len());
                let (corner, size) = (centre + at(0.9, 0.9) * radius, least.max(10.0));
                canvas.path(
                    &rounded(corner, at(1.6, 1.2) * size, 0.6 * size),
                    Pen::fill(WHITE).edged(INK, 0.9),
                );
                canvas.bold(corner, &height, size, INK);
            }
        });
    }

    fn draw_alike(
        &self,
        canvas: &mut Canvas,
        group: &Group,
        count: usize,
        centre: Point,
        radius: f64,
    ) {
        let layer = at(0.12, 0.3) * radius * (3.0 / group.carried.len() as f64).min(1.0);
        let centre = centre - layer * group.carried.len() as f64 / 2.0;
        for (depth, &owner) in group.carried.iter().enumerate().rev() {
            piece(canvas, owner, centre + layer * (depth + 1) as f64, radius);
        }
        piece(canvas, group.owner, centre, radius);
        if count > 1 {
            let size = radius * if count > 9 { 0.82 } else { 1.0 };
            canvas.bold(centre, &count.to_string(), size, livery(group.owner).writing);
        }
        if let Some(tag) = group.tag {
            self.draw_tag(canvas, tag, centre + at(0.8, -0.8) * radius, (radius * 0.48).max(5.0));
        }
    }

    /// The initial of what it stands for, unless that would not tell it from the others.
    fn draw_tag(&self, canvas: &mut Canvas, tag: usize, centre: Point, radius: f64) {
        let initial = |text: &String| text.trim_start_matches("on ").chars().next();
        let own = initial(&self.traits[tag]);
        let is_unique = self.traits.iter().filter(|other| initial(other) == own).count() == 1;
        let letter = own.filter(|_| is_unique).map_or((tag + 1).to_string(), String::from);
        let radius = radius.max(canvas.least_type / 1.7);
        canvas.path(&circle(centre, radius), Pen::fill(WHITE).edged(INK, 0.9));
        canvas.bold(centre - at(0.0, 0.4), &letter, radius * 1.45, INK);
    }

    pub fn explain(&self, legend: &mut Legend) {
        for (tag, traits) in self.traits.iter().enumerate() {
            legend.add(&traits.replace('_', " "), 14.0, |canvas, at| {
                self.draw_tag(canvas, tag, at, 7.0)
            });
        }
        if self.least_type > 0.0 && self.groups.iter().any(|it| !it.carried.is_empty()) {
            legend.note("+1: it carries another piece");
        }
        self.settings.iter().for_each(|setting| legend.note(setting));
    }
}

pub fn piece(canvas: &mut Canvas, owner: usize, centre: Point, radius: f64) {
    let outline = match owner % 6 {
        0 => circle(centre, radius),
        1 => rounded(centre, at(1.8, 1.8) * radius, radius * 0.25),
        2 => star(centre + at(0.0, radius * 0.12), 3, &[radius * 1.25]),
        3 => star(centre, 4, &[radius * 1.16]),
        4 => star(centre, 5, &[radius * 1.1]),
        _ => star(centre, 12, &[radius * 1.15, radius * 0.8]),
    };
    canvas.path(&outline, Pen::fill(livery(owner).fill).edged(INK, 1.3));
}
