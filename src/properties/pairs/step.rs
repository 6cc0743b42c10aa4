//! One throw or move of a game, as a law sees it.

use crate::{
    engine::{Engine, Happening, Move, Sort, State},
    notation::record::{Act, Session},
    rules::{StepId, Zone},
};

#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub session: &'a Session<'a>,
    pub at: usize,
}

impl<'a> Step<'a> {
    pub fn engine(self) -> &'a Engine {
        self.session.engine
    }

    pub fn before(self) -> &'a State {
        self.session.state_at(self.at)
    }

    pub fn after(self) -> &'a State {
        self.session.state_at(self.at + 1)
    }

    /// As a record writes it.
    pub fn text(self) -> &'a str {
        &self.session.history()[self.at].text
    }

    /// The latest first.
    pub fn earlier(self) -> impl Iterator<Item = Step<'a>> {
        (0..self.at).rev().map(move |at| Step { at, ..self })
    }

    /// Those since the hand was last empty, the latest first.
    pub fn of_this_hand(self) -> impl Iterator<Item = Step<'a>> {
        self.earlier().take_while(|it| !it.after().turn.hand.is_empty())
    }

    pub fn made(self) -> Option<Move> {
        if let Act::Move(made) = self.session.history()[self.at].act { Some(made) } else { None }
    }

    /// The name of the throw, as it counted.
    pub fn thrown(self) -> Option<&'a str> {
        let (engine, before) = (self.engine(), self.before());
        let Act::Fall(fall) = self.session.history()[self.at].act else { return None };
        let throw = engine.rules.throw_of(engine.counted(before, fall))?;
        throw.name.as_deref().filter(|_| !engine.is_opening(before))
    }

    /// The number of the value that a piece played.
    pub fn value(self) -> Option<u8> {
        let made = self.made().filter(|&it| self.engine().has_piece(it))?;
        Some(self.engine().codes.number(made.value))
    }

    /// As [`Step::value`], while each number still tells its throw.
    pub fn whole_value(self) -> Option<u8> {
        self.value().filter(|_| self.of_this_hand().all(|it| it.rest().is_none()))
    }

    /// What a split left in the hand.
    pub fn rest(self) -> Option<u8> {
        Some(self.engine().codes.number(self.engine().edge(self.made()?).left)).filter(|&it| it > 0)
    }

    pub fn hand(self) -> Vec<u8> {
        self.engine().numbers_of(&self.before().turn.hand)
    }

    /// Where the piece that acted stood.
    pub fn from(self) -> Option<StepId> {
        self.value().and(self.made()).map(|it| self.before().step(it.piece.into()))
    }

    /// The numbers of the steps that a piece left and reached, and how far it walked.
    pub fn travel(self) -> Option<[i32; 3]> {
        let edge = self.engine().edge(self.made()?);
        let [from, to] = [self.from()?, edge.to.into()].map(|it| self.number(it));
        (edge.sort != Sort::Action).then_some([from, to, edge.distance.into()])
    }

    pub fn number(self, step: StepId) -> i32 {
        self.engine().rules.tracks.steps[step].number
    }

    pub fn zone(self, step: StepId) -> Zone {
        self.engine().rules.tracks.steps[step].zone
    }

    pub fn is_on(self, step: StepId, space: &str) -> bool {
        self.engine().rules.board.find(space).map(Zone::Board) == Some(self.zone(step))
    }

    pub fn of_kind(self, state: &'a State, name: &'a str) -> impl Iterator<Item = usize> {
        let rules = &self.engine().rules;
        let kind = move |piece: usize| rules.variables.kind.get(state.pieces[piece]) as usize;
        (0..state.pieces.len()).filter(move |&it| rules.kinds[kind(it)].name == name)
    }

    /// A piece's mark or counter; 0 if the game has none such.
    pub fn on_piece(self, state: &State, piece: usize, name: &str) -> u32 {
        let variables = &self.engine().rules.variables;
        variables.find(name).map_or(0, |id| variables.all[id].field.get(state.pieces[piece]))
    }

    /// Any other counter, added up over all who have it.
    pub fn total(self, state: &State, name: &str) -> i32 {
        let engine = self.engine();
        let of = |id| (0..engine.holders(id)).map(move |it| i32::from(engine.read(state, id, it)));
        engine.rules.variables.find(name).into_iter().flat_map(of).sum()
    }

    pub fn gain(self, name: &str) -> i32 {
        self.total(self.after(), name) - self.total(self.before(), name)
    }

    pub fn ends_a_game(self) -> bool {
        let happenings = &self.session.history()[self.at].happenings;
        self.after().is_over()
            || happenings.iter().any(|it| matches!(it, Happening::GameOver { .. }))
    }
}
