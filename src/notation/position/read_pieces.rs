//! Reads the pieces of a position.

use super::read::{Reader, Unlisted};
use crate::{
    engine::{Piece, State, on_step},
    limits,
    notation::words::tidy,
    rules::{Per, StepId, Zone},
    syntax::{Code, Diagnostic, list_of, nearest, same_noun},
};

const OFF_BOARD: [&str; 3] = ["reserve", "finished", "captured"];

impl Reader<'_> {
    /// `PLACE(TRAITS)+P2(TRAITS)*COUNT`
    pub(super) fn piece(&mut self, owner: usize, word: &str) -> Result<(), Diagnostic> {
        let (stack, count) =
            word.split_once('*').map_or((word, None), |(stack, count)| (stack, Some(count)));
        let variables = &self.engine.rules.variables;
        for _ in 0..count.map_or(Ok(1), |count| self.number(count, limits::PIECES_A_PLAYER))? {
            let mut step = 0;
            let is_stack = stack.contains('+');
            self.stacks += u32::from(is_stack);
            for (index, part) in stack.split('+').enumerate() {
                let (name, traits) =
                    part.split_once('(').map_or((part, &part[part.len()..]), |(name, traits)| {
                        (name, traits.trim_end_matches(')'))
                    });

                if index == 0 {
                    step = self.step(owner, name)?;
                    if !name.contains('/') {
                        step = self.on_own_track(owner, self.traits(owner, traits)?, step);
                    }
                } else if variables.stack.mask == 0 {
                    return Err(self.error(
                        word,
                        "no piece carries another in this game",
                        "list each piece by itself",
                    ));
                }
                let owner = if index == 0 {
                    owner
                } else {
                    self.seat(name, self.engine.rules.seats.owners)?
                };
                let piece = variables
                    .stack
                    .set(self.traits(owner, traits)?, if is_stack { self.stacks } else { 0 });
                self.pieces[owner]
                    .push(on_step(variables.carried.set(piece, u32::from(index > 0)), step));
                if self.pieces[owner].len() > self.engine.rules.piece_count(owner) {
                    let message = format!(
                        "P{} has only {} pieces",
                        owner + 1,
                        self.engine.rules.piece_count(owner)
                    );
                    return Err(self.error(word, message, "list fewer pieces"));
                }
            }
        }
        Ok(())
    }

    fn step(&self, owner: usize, name: &str) -> Result<StepId, Diagnostic> {
        let (engine, wanted) = (self.engine, tidy(name));
        let steps = || engine.rules.tracks.of_owner[owner].clone();
        let found = steps()
            .find(|&step| engine.step_name(step) == wanted)
            .or_else(|| steps().find(|&step| engine.step_answers_to(step, &wanted)));
        let space = name.split(['@', '/']).next().unwrap_or(name);
        found.ok_or_else(|| match engine.rules.board.find(&tidy(space)) {
            None if nearest(space, &OFF_BOARD).is_some() => {
                Diagnostic::unknown(&self.span.of(space), "place", OFF_BOARD)
            }
            None => engine
                .rules
                .board
                .no_such_space(&self.span.of(space))
                .with_note("off the board, a piece is in `reserve`, `finished` or `captured`"),
            Some(_) => {
                let there: Vec<&str> = steps()
                    .filter(|&step| engine.step_answers_to(step, &tidy(space)))
                    .map(|step| engine.step_name(step))
                    .collect();
                let hint = if there.is_empty() {
                    "name a space on that player's track".into()
                } else {
                    format!("write {}", list_of(&there, "or"))
                };
                self.error(name, format!("no piece of P{} can be on `{name}`", owner + 1), hint)
            }
        })
    }

    /// Where no track is named, a kind that keeps to one is on it.
    fn on_own_track(&self, owner: usize, piece: Piece, step: StepId) -> StepId {
        let (rules, tracks) = (&self.engine.rules, &self.engine.rules.tracks);
        let kind = &rules.kinds[rules.variables.kind.get(piece) as usize];
        let Some(reserve) = kind.reserves[owner] else { return step };
        match tracks.steps[step].zone {
            Zone::Reserve => reserve,
            Zone::Board(space) if tracks.are_apart(reserve, step) => {
                tracks.step_on(owner, space, tracks.visit_of(step), Some(reserve)).unwrap_or(step)
            }
            Zone::Board(_) | Zone::Finished | Zone::Captured => step,
        }
    }

    fn traits(&self, owner: usize, text: &str) -> Result<Piece, Diagnostic> {
        let rules = &self.engine.rules;
        let mut piece = self.engine.new_piece(
            rules.kinds.iter().position(|kind| !kind.starts[owner].is_empty()).unwrap_or(0),
            0,
        );
        for word in text.split(',').map(str::trim).filter(|word| !word.is_empty()) {
            piece = match rules.kinds.iter().position(|kind| same_noun(&kind.name, &tidy(word))) {
                Some(kind) => rules.variables.kind.set(piece, kind as u32),
                None => self.setting(word, &[Per::Piece]).map(|(id, value)| {
                    rules.variables.all[id].field.set(piece, u32::from(value))
                })?,
            };
        }
        Ok(piece)
    }

    pub(super) fn finish(mut self, unlisted: Unlisted) -> Result<State, Diagnostic> {
        let (engine, rules) = (self.engine, &self.engine.rules);
        for (owner, pieces) in self.pieces.iter_mut().enumerate() {
            for (index, kind) in rules.kinds.iter().enumerate() {
                let (listed, all) = (
                    pieces
                        .iter()
                        .filter(|&&it| rules.variables.kind.get(it) as usize == index)
                        .count(),
                    kind.starts[owner].len(),
                );
                if listed > all || listed < all && !kind.is_neutral && unlisted == Unlisted::Refused
                {
                    let message = format!(
                        "P{} has {all} {}, but the position lists {listed}",
                        owner + 1,
                        kind.name
                    );
                    let hint = "list every piece, those off the board too: `reserve*2`, `finished`, `captured*3`";
                    return Err(Diagnostic::error(Code::BadPosition, self.span, message, hint));
                }
                pieces.extend(vec![
                    engine.new_piece(index, rules.tracks.captured(owner));
                    all - listed
                ]);
            }
        }
        engine.set_pieces(&mut self.state, self.pieces.concat());
        self.refuse_two_in_control().map(|()| self.state)
    }

    fn refuse_two_in_control(&self) -> Result<(), Diagnostic> {
        let (engine, state) = (self.engine, &self.state);
        for (kind, index) in engine.rules.kinds.iter().zip(0..).filter(|it| it.0.is_neutral) {
            let is_out = |&it: &usize| {
                engine.rules.variables.kind.get(state.pieces[it]) == index
                    && !engine.is_dormant(state, it)
            };
            let mut owners = (0..state.pieces.len()).filter(is_out).map(|it| engine.owner_of(it));
            if let Some(first) = owners.next()
                && let Some(other) = owners.find(|&it| it != first)
            {
                let message =
                    format!("P{} and P{} cannot both have the {}", first + 1, other + 1, kind.name);
                let hint = "list it only under the player who is in control of it";
                return Err(Diagnostic::error(Code::BadPosition, self.span, message, hint));
            }
        }
        Ok(())
    }
}
