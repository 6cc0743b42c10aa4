//! Each kind of statement: its sentence, and its place on the sheet.

use super::{
    Topic, equipment, moves,
    throws::throws,
    wording::{Wording, quoted, sentence},
};
use crate::{
    rules::resolve::{Shown, Time},
    syntax::{
        ast::{EventKind, Jump, Name, Statement, StatementKind},
        list,
    },
};

impl Wording<'_> {
    /// One statement, as one or more sentences.
    pub fn statement(&self, statement: &Statement) -> String {
        use StatementKind::*;
        let setup = self.at(Time::Setup);
        sentence(&match &statement.kind {
            Players(players) => self.players(&players.count),
            Teams(teams) => equipment::teams(teams),
            Sides(sides) => {
                let side = |seats: &Vec<Name>| list(seats.iter().map(|it| it.word.clone()), "and");
                format!(
                    "the players form sides: {}",
                    Vec::from_iter(sides.iter().map(side)).join(" against ")
                )
            }
            Save { throws: some, guard } => format!(
                "a throw{} is saved instead of being played{}. Before any later throw you may play a saved one, if it can be played",
                some.as_ref().map_or(String::new(), |it| format!(" of {}", throws(it))),
                self.guard(guard)
            ),
            Leaps(leaps) => self.leaps(leaps),
            Stop { region, guard } => format!(
                "a move that would pass over {} ends there{}; the rest of its value is lost",
                self.region(region),
                self.guard(guard)
            ),
            Toll(toll) => self.toll(toll),
            Naming(naming) => self.naming(naming),
            EnterFirst(guard) => {
                format!("while you have a piece in reserve, no other may move{}", self.guard(guard))
            }
            Match(series) => self.series(series),
            Board(board) => setup.board(board),
            Track(track) => self.track(track, "track"),
            Branch(track, guard) => {
                format!("{}. A piece may take it{}", self.track(track, "branch"), self.guard(guard))
            }
            Symmetry(symmetry) => self.symmetry(*symmetry),
            Choose(choose) => moves::choose(choose),
            Spaces(set) => self.set(set),
            Pieces(pieces) => setup.starting_pieces(pieces),
            Variable(variable) => setup.variable(variable),
            Dice(dice) => self.dice(dice),
            Throw(row) => self.row(row),
            ThrowAgain { throws: Some(some), guard } => self.throw_again(some) + &self.guard(guard),
            ThrowAgain { throws: None, guard } => {
                format!("a throw earns another{}", self.guard(guard))
            }
            BankThrows => {
                "make all your throws before you move; then play each whole, in any order".into()
            }
            AddUpThrows => {
                "make all your throws before you move; then play their sum as one value".into()
            }
            HighestStarts => {
                "each player throws once, and the highest total starts; those who tie throw again"
                    .into()
            }
            Begin { together: true, throws: some } => {
                format!("throws move nothing until someone throws {}", throws(some))
            }
            Begin { together: false, throws: some } => {
                format!("your throws move nothing until you first throw {}", throws(some))
            }
            Enter { throws, at } => self.enter(throws.as_deref(), at.as_ref()),
            Finish(way) => moves::finish(*way).into(),
            Capture(capture) => self.capture(capture),
            Safe { region, guard } => {
                format!("a piece cannot be taken {}{}", self.on(region), self.guard(guard))
            }
            Link(jumps) => {
                let jump =
                    |it: &Jump| format!("from {} to {}", self.space(&it.from), self.space(&it.to));
                let jumps = list(jumps.iter().map(jump), "and");
                format!("a piece that lands on one of these spaces goes straight on: {jumps}")
            }
            PlayMost => "you must play as many of your values as can be played".into(),
            Forbid { moves, guard } => self.forbid(moves, guard),
            Prefer(prefer) => self.prefer(prefer),
            Optional { moves, guard } => self.optional(moves, guard),
            Allow(allow) => self.allow(allow) + &self.guard(&allow.guard),
            Action(action) => self.action(action),
            On(on) => self.trigger(on),
            Ending(ending) => self.ending(ending),
            RankBy(score) => self.rank_by(score),
            Define(it) if self.is_number(&it.meaning) => {
                format!("the {} number is {}", quoted(&it.name.word), self.number(&it.meaning))
            }
            Define(it) => format!(
                "the {} condition is met when {}",
                quoted(&it.name.word),
                self.truth(&it.meaning, true)
            ),
        })
    }
}

/// The section of a statement, and its rank there. Statements whose order matters share a rank.
pub fn place(statement: &Statement) -> (Topic, u8) {
    use StatementKind::*;
    match &statement.kind {
        Players(_) => (Topic::Players, 0),
        Teams(_) | Sides(_) => (Topic::Players, 1),
        Board(_) => (Topic::Board, 0),
        Track(_) => (Topic::Board, 1),
        Branch(..) => (Topic::Board, 2),
        Symmetry(_) => (Topic::Board, 3),
        Spaces(_) => (Topic::Board, 4),
        Pieces(_) => (Topic::Pieces, 0),
        Variable(_) => (Topic::Pieces, 1),
        Dice(_) => (Topic::Dice, 0),
        Throw(row) if row.is_conditional() => (Topic::Dice, 3 + u8::from(Shown::comes_last(row))),
        Throw(row) if Shown::comes_last(row) => (Topic::Dice, 2),
        Throw(_) => (Topic::Dice, 1),
        HighestStarts | BankThrows | AddUpThrows => (Topic::Turns, 0),
        Begin { .. } | ThrowAgain { .. } | Save { .. } => (Topic::Turns, 1),
        On(on) => match on.event.kind {
            EventKind::Start => (Topic::Pieces, 2),
            EventKind::Turn | EventKind::Throw(_) | EventKind::NoMove | EventKind::EndOfTurn => {
                (Topic::Turns, 1)
            }
            EventKind::Leaving(_) | EventKind::Lap => (Topic::Events, 0),
            EventKind::Passing(_) => (Topic::Events, 1),
            EventKind::Landing(_) => (Topic::Events, 2),
            EventKind::Capture => (Topic::Events, 5),
            EventKind::Finishing => (Topic::Events, 6),
            EventKind::Move | EventKind::Entering => (Topic::Events, 7),
        },
        Link(_) => (Topic::Events, 2),
        Capture(_) => (Topic::Events, 3),
        Safe { .. } => (Topic::Events, 4),
        Choose(_) | Enter { .. } | Finish(_) => (Topic::Moving, 0),
        Allow(_) | Action(_) | Leaps(_) | Naming(_) => (Topic::Moving, 1),
        Forbid { .. } | Stop { .. } | Toll(_) | EnterFirst(_) => (Topic::Moving, 2),
        Prefer(_) | PlayMost => (Topic::Moving, 3),
        Optional { .. } => (Topic::Moving, 4),
        Ending(_) => (Topic::End, 0),
        RankBy(_) => (Topic::End, 1),
        Match(_) => (Topic::End, 2),
        Define(_) => (Topic::Terms, 0),
    }
}
