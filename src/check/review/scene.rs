//! What a reader can see of a state, in names, so that states under different rules can be compared.
//!
//! A piece's track, a player's waiting to begin and the marks of a turn are not seen. They show in
//! what happens next.

use crate::{
    engine::{Engine, Move, Phase, Sort, State},
    rules::{Per, StepId, VarId, Variables, Zone},
    syntax::list,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// Sorted.
    pub pieces: Vec<Seen>,
    pub carried: usize,
    pub tallies: Vec<Tally>,
    /// For each seat.
    pub missing: Vec<u16>,
    pub ranks: Vec<u16>,
    pub next: Next,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seen {
    pub owner: usize,
    pub place: String,
    pub kind: String,
    /// None for a piece that has left the game.
    pub traits: Vec<Tally>,
}

/// A mark or a counter of the author's.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tally {
    pub name: String,
    /// A seat or a space. None for a piece or the game.
    pub holder: Option<String>,
    pub is_mark: bool,
    pub value: u16,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    Play { seat: usize, throws: bool, hand: Vec<u8>, offers: Vec<Offer> },
    Over { is_draw: bool, score: u16 },
}

/// A legal move.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Offer {
    /// The words that follow "P1 may", up to where it goes.
    pub lead: String,
    /// Shorter first, which puts numbers in order.
    goal: (usize, String),
    /// As an example writes it.
    pub text: String,
}

impl Offer {
    pub fn words(&self) -> String {
        format!("{}{}", self.lead, self.goal.1)
    }

    /// "move from 0 to 5 or 35, or pass"
    pub fn any_of(offers: &[&Offer]) -> String {
        let of_piece = |run: &[&Offer]| {
            run[0].lead.clone() + &list(run.iter().map(|it| it.goal.1.clone()), "or")
        };
        offers.chunk_by(|a, b| a.lead == b.lead).map(of_piece).collect::<Vec<_>>().join(", or ")
    }
}

impl Scene {
    pub fn of(engine: &Engine, state: &State, legal: &[Move]) -> Scene {
        let of_each = |variable| engine.of_each_seat(state, variable).to_vec();
        let mut offers: Vec<Offer> =
            legal.iter().map(|&it| offer(engine, state, it, legal)).collect();
        offers.sort();
        offers.dedup();
        let next = match engine.outcome(state) {
            Some(outcome) => {
                let score = outcome.winners().next().map_or(0, |seat| outcome.scores()[seat]);
                Next::Over { is_draw: outcome.is_draw(), score }
            }
            None => {
                let (throws, hand) =
                    (state.phase() != Phase::Decide, engine.numbers_of(&state.turn.hand));
                Next::Play { seat: state.seat(), throws, hand, offers }
            }
        };
        let tally = |(id, holder): (VarId, usize)| {
            let name = match engine.rules.variables.all[id].per {
                Per::Space => Some(engine.rules.board.name(holder).into()),
                Per::Player | Per::Team | Per::Seat => Some(format!("P{}", holder + 1)),
                Per::Piece | Per::Turn | Per::Game => None,
            };
            Tally { holder: name, ..tally(engine, id, engine.read(state, id, holder)) }
        };
        Scene {
            pieces: pieces(engine, state, |piece| state.step(piece)),
            carried: (0..state.pieces.len()).filter(|&it| engine.is_carried(state, it)).count(),
            tallies: seen_cells(engine).into_iter().map(tally).collect(),
            missing: of_each(Variables::MISSING),
            ranks: of_each(Variables::RANK),
            next,
        }
    }

    /// Who is to throw or to move.
    pub fn seat(&self) -> Option<usize> {
        match self.next {
            Next::Play { seat, .. } => Some(seat),
            Next::Over { .. } => None,
        }
    }

    pub fn side(&self, owner: usize) -> &[Seen] {
        let first = |owner| self.pieces.partition_point(|it| it.owner < owner);
        &self.pieces[first(owner)..first(owner + 1)]
    }

    /// The scene with a move made by hand, before any rule has had its say.
    pub fn with_moved(&self, engine: &Engine, state: &State, made: Move) -> Scene {
        let (edge, first) = (engine.edge(made), usize::from(made.piece));
        if !matches!(edge.sort, Sort::Travel | Sort::Together) {
            return self.clone();
        }
        let alike = (0..state.pieces.len()).filter(|&it| state.pieces[it] == state.pieces[first]);
        let others = alike.filter(|&it| it != first).take(usize::from(made.count) - 1);
        let moved: Vec<usize> =
            engine.stack_of(state, first).chain([first]).chain(others).collect();
        let step =
            |piece| if moved.contains(&piece) { usize::from(edge.to) } else { state.step(piece) };
        Scene { pieces: pieces(engine, state, step), ..self.clone() }
    }
}

/// The author's marks and counters that outlast a turn and are not on pieces, each with a holder.
pub fn seen_cells(engine: &Engine) -> Vec<(VarId, usize)> {
    let Variables { all, built_in, fated, staked, .. } = &engine.rules.variables;
    let is_seen = |&id: &VarId| all[id].per != Per::Turn && ![*fated, *staked].contains(&Some(id));
    let ids = (*built_in..all.len()).filter(is_seen);
    ids.flat_map(|id| (0..engine.holders(id)).map(move |holder| (id, holder))).collect()
}

/// A step without its track or its visit.
pub fn place(engine: &Engine, step: StepId) -> &str {
    engine.step_name(step).split(['/', '@']).next().unwrap_or_default()
}

/// What follows "from" or "to".
fn place_words(place: &str) -> &str {
    match place {
        "reserve" => "off the board",
        "finished" => "the finish",
        space => space,
    }
}

/// "on 7"
pub fn whereabouts(place: &str) -> String {
    match place {
        "reserve" => "waiting off the board".into(),
        "finished" => "at the finish".into(),
        "captured" => "out of the game".into(),
        space => format!("on {space}"),
    }
}

/// An author's name for something, set apart from the sentence around it.
pub fn term(name: &str) -> String {
    format!("'{}'", name.replace('_', " "))
}

impl Tally {
    /// What follows "is": "marked 'awake'", "at 3 in 'age'".
    pub fn words(&self) -> String {
        match (self.is_mark, self.value) {
            (true, 0) => format!("not marked {}", term(&self.name)),
            (true, _) => format!("marked {}", term(&self.name)),
            (false, value) => format!("at {value} in {}", term(&self.name)),
        }
    }

    /// Of one that is not on a piece.
    pub fn sentence(&self) -> String {
        let holder = self.holder.as_deref().unwrap_or("The game");
        match self.is_mark {
            true => format!("{holder} is {}", self.words()),
            false => format!("{holder}'s {} is {}", term(&self.name), self.value),
        }
    }
}

fn tally(engine: &Engine, id: VarId, value: u16) -> Tally {
    let variable = &engine.rules.variables.all[id];
    Tally { name: variable.name.clone(), holder: None, is_mark: variable.is_mark, value }
}

fn pieces(engine: &Engine, state: &State, step: impl Fn(usize) -> StepId) -> Vec<Seen> {
    let (rules, variables) = (&engine.rules, &engine.rules.variables);
    let seen = |(at, &piece): (usize, &u32)| {
        let is_in_play = rules.tracks.steps[step(at)].is_in_play();
        let on_pieces = (0..variables.all.len()).filter(|&id| variables.all[id].per == Per::Piece);
        let traits =
            on_pieces.map(|id| tally(engine, id, variables.all[id].field.get(piece) as u16));
        Seen {
            owner: engine.owner_of(at),
            place: place(engine, step(at)).into(),
            kind: rules.kinds[variables.kind.get(piece) as usize].name.clone(),
            traits: traits.filter(|_| is_in_play).collect(),
        }
    };
    let mut pieces: Vec<Seen> = state
        .pieces
        .iter()
        .enumerate()
        .filter(|it| !engine.is_dormant(state, it.0))
        .map(seen)
        .collect();
    pieces.sort();
    pieces
}

pub fn offer(engine: &Engine, state: &State, made: Move, legal: &[Move]) -> Offer {
    let (edge, piece) = (engine.edge(made), usize::from(made.piece));
    let (from, to) = (place(engine, state.step(piece)), place(engine, usize::from(edge.to)));
    let is_other = |it: &Move| {
        let other = usize::from(it.piece);
        engine.has_piece(*it)
            && state.step(other) == state.step(piece)
            && state.pieces[other] != state.pieces[piece]
    };
    let traits = match legal.iter().any(is_other) {
        true => engine.piece_text(state, piece)[engine.step_name(state.step(piece)).len()..].into(),
        false => String::new(),
    };
    let which = if traits.is_empty() { String::new() } else { format!(" {traits}") };
    let (text, lead, goal) = match (edge.sort, engine.action_of(edge)) {
        (Sort::Pass, _) => ("pass".into(), "pass".into(), ""),
        (Sort::Throw, _) => ("throw".into(), "throw".into(), ""),
        (_, Some(action)) if action.of_piece => (
            format!("{} at {from}{traits}", action.name),
            format!("{} at {from}{which}", term(&action.name)),
            "",
        ),
        (_, Some(action)) => (action.name.clone(), term(&action.name), ""),
        (Sort::Travel | Sort::Together | Sort::Action, None) => {
            let (count, together) = match made.count {
                1 => Default::default(),
                count => (format!("*{count}"), format!(" {count} together")),
            };
            let lead = format!("move{together} from {}{which} to ", place_words(from));
            (format!("{from}{traits}{count} to {to}"), lead, place_words(to))
        }
    };
    // Where the distance does not tell which value is spent, the move says so.
    let is_plain = edge.sort != Sort::Action
        && edge.distance == engine.codes.number(made.value)
        && engine.rules.tracks.steps[usize::from(edge.to)].zone != Zone::Finished;
    let (text, goal) = match made.value {
        value if value > 0 && !is_plain && state.turn.hand.distinct().count() > 1 => {
            let value = engine.value_text(value);
            (format!("{text} with {value}"), format!("{goal} with the {value}"))
        }
        _ => (text, goal.into()),
    };
    match goal.starts_with(' ') {
        true => Offer { lead: lead + " ", goal: (0, goal.trim_start().into()), text },
        false => Offer { lead, goal: (goal.len(), goal), text },
    }
}
