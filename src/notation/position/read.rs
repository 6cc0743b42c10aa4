//! Reads a position, as it is written or as a person writes it.

use crate::{
    engine::{Engine, Phase, Piece, State, Value, Work},
    limits,
    notation::words::{tidy, words},
    rules::{Per, Seats, VarId, Variables, Way},
    syntax::{Code, Diagnostic, Span, list_of},
};

/// What becomes of pieces that a position does not list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unlisted {
    Refused,
    Captured,
}

pub(super) struct Reader<'a> {
    pub(super) engine: &'a Engine,
    pub(super) span: &'a Span,
    pub(super) state: State,
    /// For each owner.
    pub(super) pieces: Vec<Vec<Piece>>,
    pub(super) stacks: u32,
    phase: Option<Phase>,
    /// `game divided` is how the first release said that the hand was what a split had left.
    is_divided: bool,
}

const SECTIONS: [&str; 14] = [
    "P1:", "turn", "mover", "hand", "fall", "throws", "repeats", "again", "throwing", "ready",
    "over", "drawn", "space", "game",
];

impl Engine {
    /// Reads the position that a span holds, and leaves its legal moves in `work`.
    pub fn read_position(
        &self,
        span: &Span,
        unlisted: Unlisted,
        work: &mut Work,
    ) -> Result<State, Diagnostic> {
        let (mut reader, mut before) = (Reader::new(self, span), None);
        let lines = span.text().lines().filter_map(|line| line.split('#').next());
        lines
            .flat_map(|line| line.split(';'))
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .try_for_each(|section| match section.strip_prefix("was ") {
                Some(pieces) if self.rules.variables.before_moves.is_some() => {
                    before.get_or_insert_with(|| Reader::new(self, span)).section(pieces)
                }
                _ => reader.section(section),
            })?;
        let (phase, is_divided) = (reader.phase, reader.is_divided);
        let mut state = reader.finish(unlisted)?;
        if let Some(before) = before {
            self.keep_before_moves(&mut state, &before.finish(unlisted)?.pieces);
        }
        let as_rest = |&held: &u8| {
            self.codes.code(Value { is_divided, ..self.codes.value(held) }).unwrap_or(held)
        };
        if is_divided {
            state.turn.hand = state.turn.hand.values().iter().map(as_rest).collect();
        }
        self.take_up(&mut state, phase, work).map_err(|error| error.diagnostic(self))?;
        Ok(state)
    }

    /// Whether an owner has the pieces listed, and perhaps more. A visit, track or trait that is not written may be any.
    pub fn has_pieces(&self, state: &State, owner: usize, list: &Span) -> Result<bool, Diagnostic> {
        let mut unmatched: Vec<usize> =
            self.piece_ranges[owner].clone().filter(|&it| !self.is_dormant(state, it)).collect();
        for word in words(list.text()) {
            let mut reader = Reader::new(self, list);
            reader.piece(owner, word)?;
            let (piece, count) = word
                .split_once('*')
                .map_or((word, 1), |(piece, count)| (piece, count.parse().unwrap_or(1)));
            if count == 0 {
                let hint = "to say that there are none, write `expect that no own pieces in ...`";
                return Err(reader.error(word, "there are always at least 0 pieces", hint));
            }
            for _ in 0..count {
                let Some(at) =
                    unmatched.iter().position(|&index| self.piece_answers_to(state, index, piece))
                else {
                    return Ok(false);
                };
                unmatched.remove(at);
            }
        }
        Ok(true)
    }
}

impl<'a> Reader<'a> {
    fn new(engine: &'a Engine, span: &'a Span) -> Reader<'a> {
        Reader {
            engine,
            span,
            state: engine.set_out(),
            pieces: vec![vec![]; engine.rules.seats.owners],
            stacks: 0,
            phase: None,
            is_divided: false,
        }
    }

    pub(super) fn error(
        &self,
        part: &str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::error(Code::BadPosition, &self.span.of(part), message, hint)
    }

    pub(super) fn seat(&self, word: &str, count: usize) -> Result<usize, Diagnostic> {
        let hint = || format!("write {}", list_of(&Seats::names(count), "or"));
        Seats::parse(word, count)
            .ok_or_else(|| self.error(word, format!("there is no player `{word}` here"), hint()))
    }

    pub(super) fn number(&self, word: &str, most: usize) -> Result<usize, Diagnostic> {
        let number = word.trim().parse().ok().filter(|&number| number <= most);
        number.ok_or_else(|| {
            self.error(
                word,
                format!("`{word}` is not a number that fits here"),
                format!("write a number from 0 to {most}"),
            )
        })
    }

    fn section(&mut self, text: &str) -> Result<(), Diagnostic> {
        let (engine, seats) = (self.engine, &self.engine.rules.seats);
        if let Some((owner, pieces)) = text.split_once(':') {
            let owner = self.seat(owner.trim(), seats.owners)?;
            return words(pieces).try_for_each(|word| self.piece(owner, word));
        }
        let (first, rest) = text
            .split_once(char::is_whitespace)
            .map_or((text, &text[text.len()..]), |(first, rest)| (first, rest.trim()));
        match first.to_lowercase().as_str() {
            "turn" => {
                let seat = self.seat(rest, seats.count)? as u8;
                (self.state.turn.thrower, self.state.turn.decider) = (seat, seat);
            }
            "mover" => self.state.turn.decider = self.seat(rest, seats.count)? as u8,
            "hand" => words(rest).try_for_each(|word| self.value(word))?,
            "fall" => {
                let fall = engine.rules.find_fall(rest);
                let hint = || format!("write it as in `fall {}`", engine.rules.fall_text(0));
                let fall =
                    fall.ok_or_else(|| self.error(rest, "the dice cannot fall this way", hint()))?;
                self.state.turn.fall = engine.keeps_fall().then_some(fall as u16);
            }
            "throws" => self.state.turn.throws = self.number(rest, limits::HAND)? as u8,
            "repeats" => self.state.turn.repeats = self.number(rest, limits::HAND)? as u8,
            "again" => self.state.turn.again = true,
            "throwing" => self.phase = Some(Phase::Throw),
            "ready" if engine.can_act_before_throwing() => self.phase = Some(Phase::Ready),
            "over" => self.phase = Some(Phase::Over),
            "drawn" => self.phase = Some(Phase::Drawn),
            "game" => self.settings(rest, &[Per::Turn, Per::Game], 0)?,
            "space" => {
                let name = words(rest).next().unwrap_or(rest);
                let space = engine
                    .rules
                    .board
                    .find(&tidy(name))
                    .ok_or_else(|| engine.rules.board.no_such_space(&self.span.of(name)))?;
                self.settings(
                    rest.split_once(name).map_or(rest, |parts| parts.1),
                    &[Per::Space],
                    space,
                )?;
            }
            _ if Seats::parse(first, usize::MAX).is_some() => self.settings(
                rest,
                &[Per::Player, Per::Team, Per::Seat],
                self.seat(first, seats.count)?,
            )?,
            _ => {
                let hint = format!(
                    "write `P1: 3 5*2 reserve; P2: 4; turn P2`. A part begins with {}",
                    list_of(&SECTIONS, "or")
                );
                return Err(self.error(
                    first,
                    format!("a part of a position cannot begin with `{first}`"),
                    hint,
                ));
            }
        }
        Ok(())
    }

    fn value(&mut self, word: &str) -> Result<(), Diagnostic> {
        let values = || {
            let mut held = Vec::from_iter(self.engine.held_values());
            held.sort_by_key(|&it| self.engine.codes.number(it));
            Vec::from_iter(held.into_iter().map(|it| self.engine.value_text(it)))
        };
        match self.engine.value_meant(&tidy(word)) {
            Some(value) if self.state.turn.hand.add(value) => Ok(()),
            Some(_) => {
                Err(Diagnostic::limit(&self.span.of(word), "values in a hand", limits::HAND))
            }
            None => Err(self.error(
                word,
                format!("no hand can hold `{word}`"),
                format!("write {}", list_of(&values(), "or")),
            )),
        }
    }

    /// `NAME` or `NAME=NUMBER`.
    pub(super) fn setting(&self, word: &str, pers: &[Per]) -> Result<(VarId, u16), Diagnostic> {
        let (name, value) =
            word.split_once('=').map_or((word, None), |(name, value)| (name.trim(), Some(value)));
        let Variables { all, fated, staked, .. } = &self.engine.rules.variables;
        let known = (0..all.len())
            .filter(|&id| pers.contains(&all[id].per) && ![*fated, *staked].contains(&Some(id)));
        let Some(id) = known.clone().rfind(|&id| all[id].name == tidy(name)) else {
            let known = known.map(|id| &all[id].name);
            let place = name.split(['*', '(']).next().unwrap_or(name);
            let is_place = (0..self.engine.rules.tracks.steps.len())
                .any(|step| self.engine.step_answers_to(step, place));
            return Err(if is_place && pers.contains(&Per::Player) {
                self.error(
                    word,
                    "a colon is missing before these pieces",
                    "put it after the player: `P1: 3 5`",
                )
            } else {
                Diagnostic::unknown(&self.span.of(name), "mark or counter", known)
            });
        };
        let Some(value) = value else { return Ok((id, 1)) };
        let least = if id == Variables::OPENING { Variables::THROWN } else { 0 };
        Ok((id, least + self.number(value, usize::from(all[id].most - least))? as u16))
    }

    fn settings(&mut self, text: &str, pers: &[Per], holder: usize) -> Result<(), Diagnostic> {
        for word in words(text) {
            let splits_once = self
                .engine
                .rules
                .core
                .allows
                .iter()
                .any(|it| matches!(it.way, Way::Split { once: true }));
            match self.setting(word, pers) {
                Err(_) if splits_once && word.split('=').next() == Some("divided") => {
                    self.is_divided = !word.ends_with("=0")
                }
                setting => {
                    let (id, value) = setting?;
                    *self.engine.cell(&mut self.state, id, self.engine.keeper(id, holder)) = value;
                }
            }
        }
        Ok(())
    }
}
