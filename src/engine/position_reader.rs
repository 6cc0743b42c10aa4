//! Reads a position, as `position` writes it or as a person does.

use super::{Engine, Phase, Piece, State, Work, state::on_step};
use crate::{
    limits,
    rules::{Cost, Per, Seats, StepId, VarId, Variables},
    syntax::{Code, Diagnostic, Span, list_of, nearest, same_noun},
};
use unicode_normalization::UnicodeNormalization;

/// What becomes of pieces that a position does not list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unlisted {
    Refused,
    Captured,
}

struct Reader<'a> {
    engine: &'a Engine,
    span: &'a Span,
    state: State,
    /// For each owner.
    pieces: Vec<Vec<Piece>>,
    stacks: u32,
    phase: Option<Phase>,
}

const OFF_BOARD: [&str; 3] = ["reserve", "finished", "captured"];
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
        let mut reader = Reader::new(self, span);
        let lines = span.text().lines().filter_map(|line| line.split('#').next());
        lines
            .flat_map(|line| line.split(';'))
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .try_for_each(|section| reader.section(section))?;
        let phase = reader.phase;
        let mut state = reader.finish(unlisted)?;
        *work = Work { trace: work.trace.take(), ..Work::default() };
        state.turn.phase = phase.unwrap_or(Phase::Throw);
        self.check_endings(&mut state, work);
        if state.is_over()
            || work.flags.turn_ended
            || phase.is_none() && !state.turn.hand.is_empty()
        {
            self.resume(&mut state, work).map_err(|error| error.diagnostic(self))?;
        } else if phase != Some(Phase::Throw) {
            self.get_ready(&mut state, work);
        }
        Ok(state)
    }

    /// Whether an owner has the pieces listed, and perhaps more. A visit, track or trait that is not written may be any.
    pub fn has_pieces(&self, state: &State, owner: usize, list: &Span) -> Result<bool, Diagnostic> {
        let mut unmatched: Vec<usize> = self.piece_ranges[owner].clone().collect();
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

    /// Whether `5`, `5(awake)` or `5+P2` could be said of a piece.
    pub(super) fn piece_answers_to(&self, state: &State, piece: usize, text: &str) -> bool {
        let text = tidy(text);
        let (own, carried) = text.split_once('+').unwrap_or((&text, ""));
        let (place, traits) = own.split_once('(').unwrap_or((own, ""));
        let (record, variables) = (state.pieces[piece], &self.rules.variables);
        let has = |setting: &str| {
            let (name, value) = setting.split_once('=').unwrap_or((setting, "1"));
            same_noun(&self.rules.kinds[variables.kind.get(record) as usize].name, name)
                || variables
                    .find(name)
                    .is_some_and(|id| value.parse() == Ok(variables.all[id].field.get(record)))
        };
        let sorted = |carried: &str| {
            let mut members: Vec<String> = carried.split('+').map(String::from).collect();
            members.sort();
            members
        };
        self.step_answers_to(state.step(piece), place)
            && traits.split([',', ')']).filter(|it| !it.is_empty()).all(has)
            && (carried.is_empty()
                || self
                    .piece_text(state, piece)
                    .split_once('+')
                    .is_some_and(|(_, own)| sorted(own) == sorted(carried)))
    }
}

/// Names as the rules hold them.
pub(super) fn tidy(text: &str) -> String {
    text.nfc().filter(|c| !c.is_whitespace()).map(|c| if c == '’' { '\'' } else { c }).collect()
}

/// Splits at spaces and commas that are outside brackets.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut is_inside = false;
    text.split(move |c: char| {
        is_inside = c == '(' || is_inside && c != ')';
        !is_inside && (c == ',' || c.is_whitespace())
    })
    .filter(|word| !word.is_empty())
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
        }
    }

    fn error(&self, part: &str, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::error(Code::BadPosition, &self.span.of(part), message, hint)
    }

    fn seat(&self, word: &str, count: usize) -> Result<usize, Diagnostic> {
        let hint = || format!("write {}", list_of(&Seats::names(count), "or"));
        Seats::parse(word, count)
            .ok_or_else(|| self.error(word, format!("there is no player `{word}` here"), hint()))
    }

    fn number(&self, word: &str, most: usize) -> Result<usize, Diagnostic> {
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
                self.state.turn.fall = engine.uses.fall.then_some(fall as u16);
            }
            "throws" => self.state.turn.throws = self.number(rest, limits::HAND)? as u8,
            "repeats" => self.state.turn.repeats = self.number(rest, limits::HAND)? as u8,
            "again" => self.state.turn.again = true,
            "throwing" => self.phase = Some(Phase::Throw),
            "ready" if engine.uses.has_loose(Cost::BeforeThrowing) => {
                self.phase = Some(Phase::Ready)
            }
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
        let values: Vec<String> = self.engine.values().map(|value| value.to_string()).collect();
        match self.engine.values().find(|value| value.to_string() == word) {
            Some(value) if self.state.turn.hand.add(value) => Ok(()),
            Some(_) => {
                Err(Diagnostic::limit(&self.span.of(word), "values in a hand", limits::HAND))
            }
            None => Err(self.error(
                word,
                format!("no hand can hold `{word}`"),
                format!("write {}", list_of(&values, "or")),
            )),
        }
    }

    /// `NAME` or `NAME=NUMBER`.
    fn setting(&self, word: &str, pers: &[Per]) -> Result<(VarId, u16), Diagnostic> {
        let (name, value) =
            word.split_once('=').map_or((word, None), |(name, value)| (name.trim(), Some(value)));
        let Variables { all, fated, .. } = &self.engine.rules.variables;
        let known = (0..all.len()).filter(|&id| pers.contains(&all[id].per) && Some(id) != *fated);
        let Some(id) = known.clone().rfind(|&id| all[id].name == tidy(name)) else {
            let known = known.map(|id| &all[id].name);
            let place = name.split(['*', '(']).next().unwrap_or(name);
            let is_place =
                (0..self.engine.steps.len()).any(|step| self.engine.step_answers_to(step, place));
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
            let (id, value) = self.setting(word, pers)?;
            // Team-mates share what is kept for the side, and the sides alternate.
            *self.engine.cell(&mut self.state, id, holder % self.engine.holders(id)) = value;
        }
        Ok(())
    }

    /// `PLACE(TRAITS)+P2(TRAITS)*COUNT`
    fn piece(&mut self, owner: usize, word: &str) -> Result<(), Diagnostic> {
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

    fn finish(mut self, unlisted: Unlisted) -> Result<State, Diagnostic> {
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
                if listed > all || listed < all && unlisted == Unlisted::Refused {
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
        self.state.pieces = self.pieces.concat();
        engine.recount(&mut self.state);
        engine.put_in_order(&mut self.state, u32::MAX);
        Ok(self.state)
    }
}
