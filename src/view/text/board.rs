//! Draws a state: the board, and under it a key that lists every piece, mark and counter.

use super::{columns::COLUMNS, layout, widest, wrapped};
use crate::{
    engine::{Engine, State},
    rules::{Shape, SpaceId, Zone},
    syntax::printable,
};
use std::collections::BTreeSet;
use unicode_width::UnicodeWidthStr;

/// A letter for each owner of pieces.
const LETTERS: &[u8; crate::limits::PLAYERS] = b"XOYZWVUTSRQNMKJH";
const COLOURS: [&str; 6] = ["1;31", "1;36", "1;33", "1;32", "1;35", "1;34"];
const FAINT: &str = "2";
/// A board that is wider than this is left to its key.
const MOST_CELLS_ACROSS: usize = 100;
/// The spaces of a named set that the key lists.
const MOST_LANDMARKS: usize = 16;
/// The pieces drawn on one point of a tables board.
const POINT_HEIGHT: usize = 5;

pub fn board(engine: &Engine, state: &State) -> String {
    Drawing::new(engine, state, false).text()
}

/// With a terminal's colours.
pub fn coloured_board(engine: &Engine, state: &State) -> String {
    Drawing::new(engine, state, true).text()
}

/// The spaces and the pieces, with nothing that tells of a rule.
pub fn bare_board(engine: &Engine, state: &State) -> String {
    let picture = Drawing { is_bare: true, ..Drawing::new(engine, state, false) }.picture();
    let owners = (0..engine.rules.seats.owners).map(|it| format!("{} is P{}", letter(it), it + 1));
    let is_empty = (0..state.pieces.len())
        .all(|it| engine.rules.tracks.steps[state.step(it)].space().is_none());
    picture + &if is_empty { String::new() } else { wrapped("  ", owners, "; ") }
}

struct Drawing<'a> {
    engine: &'a Engine,
    state: &'a State,
    has_colour: bool,
    is_bare: bool,
    /// The pieces on each space.
    crowds: Vec<Vec<usize>>,
}

/// Some text, and its colour.
type Cell = (String, &'static str);

fn letter(owner: usize) -> char {
    char::from(LETTERS[owner])
}

fn colour(owner: usize) -> &'static str {
    COLOURS[owner % COLOURS.len()]
}

impl<'a> Drawing<'a> {
    fn new(engine: &'a Engine, state: &'a State, has_colour: bool) -> Drawing<'a> {
        let mut crowds = vec![vec![]; engine.rules.board.spaces.len()];
        for piece in 0..state.pieces.len() {
            if let Some(space) = engine.rules.tracks.steps[state.step(piece)].space() {
                crowds[space].push(piece);
            }
        }
        crowds.iter_mut().for_each(|it| it.sort_by_key(|&piece| engine.is_carried(state, piece)));
        Drawing { engine, state, has_colour, is_bare: false, crowds }
    }

    fn text(&self) -> String {
        self.picture() + "\n" + &self.key()
    }

    fn picture(&self) -> String {
        let board = &self.engine.rules.board;
        let has_points = board.shape == Shape::Tables && board.spaces.len() / 2 * 5 < COLUMNS;
        let picture = if has_points { self.points() } else { self.grid() };
        picture.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }

    fn paint(&self, (text, colour): &Cell) -> String {
        match self.has_colour && !text.is_empty() {
            true => format!("\x1b[{colour}m{}\x1b[0m", printable(text)),
            false => printable(text),
        }
    }

    fn centred(&self, cell: &Cell, width: usize) -> String {
        let room = width.saturating_sub(cell.0.width());
        format!("{}{}{}", " ".repeat(room.div_ceil(2)), self.paint(cell), " ".repeat(room / 2))
    }

    fn is_special(&self, piece: usize) -> bool {
        !self.engine.traits_text(self.state.pieces[piece]).is_empty()
    }

    fn is_safe(&self, space: SpaceId) -> bool {
        !self.is_bare && self.engine.rules.core.safe_spaces.contains(&space)
    }

    /// `X`, `X3`, `X'` or `XO2`, shortened to fit.
    fn crowd(&self, space: SpaceId, room: usize) -> Option<Cell> {
        let (pieces, owner_of) = (&self.crowds[space], |piece: usize| self.engine.owner_of(piece));
        let first = owner_of(*pieces.first()?);
        let runs = || pieces.chunk_by(|&a, &b| owner_of(a) == owner_of(b));
        let in_full = runs().map(|run| {
            let count = if run.len() > 1 { run.len().to_string() } else { String::new() };
            let tick = if run.iter().all(|&piece| self.is_special(piece)) { "'" } else { "" };
            format!("{}{count}{tick}", letter(owner_of(run[0])))
        });
        let texts = [in_full.collect(), runs().map(|run| letter(owner_of(run[0]))).collect()];
        let text = texts.into_iter().find(|text: &String| text.len() <= room);
        Some((text.unwrap_or_else(|| format!("{}+", letter(first))), colour(first)))
    }

    fn name(&self, space: SpaceId) -> Cell {
        let name = self.engine.rules.board.name(space);
        (if self.is_safe(space) { format!("{name}*") } else { name.into() }, FAINT)
    }

    /// Spaces show their names if there is room, unless the edges of the board give them.
    fn grid(&self) -> Vec<String> {
        let board = &self.engine.rules.board;
        let places = layout::cells(board);
        let (rows, columns) =
            places.iter().fold((0, 0), |most, at| (most.0.max(at.0 + 1), most.1.max(at.1 + 1)));
        if columns > MOST_CELLS_ACROSS {
            return vec!["(The board is too wide to draw.)".into()];
        }
        let has_edges = matches!(board.shape, Shape::Grid | Shape::Lattice | Shape::Cross);
        let margin = if has_edges { rows.to_string().len() + 1 } else { 0 };
        let room = (COLUMNS - 1 - margin) / columns;
        let longest = widest((0..places.len()).map(|space| self.name(space).0));
        let named_width = longest.max(2) + 1;
        let has_names = !has_edges && named_width <= room;
        let width = match has_names {
            true => room.min(named_width.max(6)),
            false => room.clamp(3, 4),
        };
        let has_brackets = has_names && width > 3;
        let cell = |space: SpaceId| {
            let room = if has_brackets { (width - 3).max(2) } else { width - 1 };
            match self.crowd(space, room) {
                Some((text, colour)) if has_brackets => (format!("[{text}]"), colour),
                Some(cell) => cell,
                None if has_names => self.name(space),
                None if self.is_safe(space) => ("*".into(), FAINT),
                None => (if board.shape == Shape::Lattice { "+" } else { "." }.into(), FAINT),
            }
        };
        let mut grid = vec![vec![" ".repeat(width); columns]; rows];
        let mut letters = vec![String::new(); columns];
        for (space, &(row, column)) in places.iter().enumerate() {
            grid[row][column] = self.centred(&cell(space), width);
            let name = board.name(space).trim_end_matches(|c: char| c.is_ascii_digit());
            letters[column] = self.centred(&(name.into(), FAINT), width);
        }
        if !has_edges {
            return grid.iter().map(|row| row.concat()).collect();
        }
        let numbered = grid.iter().enumerate().map(|(at, row)| {
            self.paint(&(format!("{:margin$}", rows - at), FAINT)) + &row.concat()
        });
        numbered.chain([" ".repeat(margin) + &letters.concat()]).collect()
    }

    /// The two sides of a tables board, with the pieces piled toward the middle.
    fn points(&self) -> Vec<String> {
        let half = self.crowds.len() / 2;
        let row = |spaces: &[SpaceId], cell: &dyn Fn(SpaceId) -> Cell| {
            let mut cells: Vec<_> = spaces.iter().map(|&it| self.centred(&cell(it), 4)).collect();
            cells.insert(half / 2, " |".into());
            cells.concat()
        };
        let piled = |space: SpaceId, level: usize| match self.crowds[space].get(level) {
            None => (if level == 0 { "." } else { "" }.into(), FAINT),
            Some(&piece) => {
                let (owner, more) = (self.engine.owner_of(piece), self.crowds[space].len() - level);
                let text = match more {
                    2.. if level + 1 == POINT_HEIGHT => format!("+{more}"),
                    _ if self.is_special(piece) => format!("{}'", letter(owner)),
                    _ => letter(owner).into(),
                };
                (text, colour(owner))
            }
        };
        let side = |spaces: Vec<SpaceId>| -> Vec<String> {
            let piles = (0..POINT_HEIGHT).map(|level| row(&spaces, &|space| piled(space, level)));
            [row(&spaces, &|space| self.name(space))].into_iter().chain(piles).collect()
        };
        let (top, bottom) = (side((half..2 * half).collect()), side((0..half).rev().collect()));
        top.into_iter().chain([String::new()]).chain(bottom.into_iter().rev()).collect()
    }

    /// As a position lists them, but without the marks of those that are out of play.
    fn pieces(&self, owner: usize) -> Vec<String> {
        let (engine, state, rules) = (self.engine, self.state, &self.engine.rules);
        let mut runs: Vec<(String, usize)> = vec![];
        for piece in engine.piece_ranges[owner].clone().filter(|&it| engine.is_shown(state, it)) {
            let (step, kind) = (state.step(piece), rules.variables.kind.get(state.pieces[piece]));
            let place = engine.step_name(step);
            let text = match rules.tracks.steps[step].zone {
                Zone::Reserve | Zone::Board(_) => engine.piece_text(state, piece),
                Zone::Finished | Zone::Captured if kind == 0 => place.into(),
                Zone::Finished | Zone::Captured => {
                    format!("{place}({})", rules.kinds[kind as usize].name)
                }
            };
            match runs.iter_mut().find(|run| run.0 == text) {
                Some(run) => run.1 += 1,
                None => runs.push((text, 1)),
            }
        }
        let run = |(text, count)| if count > 1 { format!("{text}*{count}") } else { text };
        runs.into_iter().map(run).map(|it| printable(&it)).collect()
    }

    fn key(&self) -> String {
        let (engine, rules) = (self.engine, &self.engine.rules);
        let mut key = String::new();
        for owner in 0..rules.seats.owners {
            let seats = (0..rules.seats.count).filter(|&seat| rules.seats.owner[seat] == owner);
            let names: Vec<String> = seats.map(|seat| format!("P{}", seat + 1)).collect();
            let line = wrapped(&format!("  {}: ", names.join(", ")), self.pieces(owner), " ");
            key += &(self.paint(&(letter(owner).into(), colour(owner))) + &line[1..]);
        }
        let mut notes: Vec<String> = engine.settings(self.state);
        notes.retain(|_| !self.state.is_over());
        if !rules.core.safe_spaces.is_empty() {
            notes.push("* is safe".into());
        }
        if self.crowds.iter().flatten().any(|&piece| self.is_special(piece)) {
            notes.push("' is marked, or of another kind".into());
        }
        notes
            .extend(rules.regions.iter().filter_map(|(name, steps, _)| self.landmark(name, steps)));
        if !notes.is_empty() {
            key += &printable(&wrapped("  ", notes, "; "));
        }
        if !rules.core.links.is_empty() {
            let link =
                |&(from, to)| format!("{} to {}", rules.board.name(from), rules.board.name(to));
            key += &printable(&wrapped("  links: ", rules.core.links.iter().map(link), ", "));
        }
        key
    }

    /// A named set of a few spaces, unless it differs from player to player or is already drawn as safe.
    fn landmark(&self, name: &str, has_step: &[bool]) -> Option<String> {
        let rules = &self.engine.rules;
        let steps = || {
            rules
                .tracks
                .steps
                .iter()
                .zip(has_step)
                .filter_map(|(it, &has)| Some((it.space()?, has)))
        };
        let spaces: BTreeSet<SpaceId> = steps().filter(|it| it.1).map(|it| it.0).collect();
        let is_shown = spaces.len() <= MOST_LANDMARKS
            && !spaces.iter().all(|&space| self.is_safe(space))
            && steps().all(|(space, has)| has == spaces.contains(&space));
        let names = spaces.iter().map(|&space| rules.board.name(space));
        is_shown.then(|| format!("{name}: {}", names.collect::<Vec<_>>().join(" ")))
    }
}
