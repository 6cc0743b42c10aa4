//! Plays out the lines of one example.

use super::Outcome;
use crate::{
    check::{
        Finding, counted,
        sitting::{Sitting, Watcher, effort},
        trial::{Budget, Trial},
    },
    engine::{Engine, Move, Phase, Sort, State, Unsettled},
    limits,
    rules::{Document, RuleId, Seats},
    syntax::{
        Code, Diagnostic, Span,
        ast::{Deed, DeedKind, ExpectationKind, Fall, Name, ScriptLine, ScriptLineKind},
        list_of,
    },
};
use std::sync::Arc;

const RULES_SHOWN: usize = 3;

pub struct Script<'a> {
    pub document: &'a Document,
    pub engine: &'a Engine,
    pub sitting: Sitting<'a>,
    pub budget: &'a Budget,
    /// Who played last, if anyone has.
    pub player: Option<usize>,
    /// How the dice fell last.
    pub fall: Option<usize>,
    /// The rules that the last line of play set off.
    pub fired: Vec<RuleId>,
    /// Nothing has said whose turn it is, so the first to throw may be anyone.
    is_turn_open: bool,
}

pub fn run(engine: &Arc<Engine>, lines: &[ScriptLine], trial: &Trial, watcher: Watcher) -> Outcome {
    let budget = trial.budget;
    let stuck = |diagnostic, board| Outcome::Stuck(Box::new(Finding { diagnostic, board }));
    let mut script = match Script::new(trial.ledger.document, engine, budget) {
        Ok(script) => script,
        Err(error) => return stuck(error.diagnostic(engine), None),
    };
    for line in lines {
        let Sitting { state, .. } = &script.sitting;
        budget.spend(effort(engine, state, script.sitting.moves().len()));
        let result = script.line(line, watcher);
        if budget.is_spent() {
            return Outcome::NotRun;
        }
        let Err(mut diagnostic) = result else { continue };
        if let Some(hint) = how_to_seat(diagnostic.span.text(), &engine.rules.seats) {
            diagnostic.hint = hint;
        }
        let is_of_play = matches!(diagnostic.code, Code::ExampleFailed | Code::ExampleStuck)
            && shows_board(line);
        let board = is_of_play.then(|| (engine.clone(), script.sitting.state.clone()));
        return match diagnostic.code == Code::ExampleFailed {
            true => Outcome::Failed(Box::new(Finding { diagnostic, board })),
            false => stuck(diagnostic, board),
        };
    }
    Outcome::Passed
}

/// The hint for a word that names a player beyond those whom the example has.
fn how_to_seat(word: &str, seats: &Seats) -> Option<String> {
    let needed = 1 + Seats::parse(word, limits::PLAYERS).filter(|&seat| seat >= seats.count)?;
    let (has, line) = (counted(seats.count, "player"), format!("the line `players {needed}`"));
    Some(match needed <= seats.most {
        true => format!("this example has {has}; for more, give it {line}"),
        false => format!(
            "the game takes too few players; write `players {} to {needed}` among its rules, and give this example {line}",
            seats.least
        ),
    })
}

/// Whether the position bears on a line.
fn shows_board(line: &ScriptLine) -> bool {
    use ExpectationKind::*;
    let ScriptLineKind::Expect(expectation) = &line.kind else { return true };
    match expectation.kind {
        Worth { .. } | SameWorth { .. } | Track { .. } => false,
        That(_)
        | Turn(_)
        | Hand(_)
        | Draw
        | NoResult
        | Moves(_)
        | Legal(_)
        | Illegal { .. }
        | Plays(_)
        | Chance { .. }
        | Result { .. }
        | At { .. }
        | Next { .. }
        | Misses { .. } => true,
    }
}

pub fn stuck(at: &Span, message: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
    Diagnostic::error(Code::ExampleStuck, at, message, hint)
}

impl<'a> Script<'a> {
    fn new(
        document: &'a Document,
        engine: &'a Engine,
        budget: &'a Budget,
    ) -> Result<Script<'a>, Unsettled> {
        let mut state = engine.start().clone();
        engine.skip_opening(&mut state);
        let sitting = Sitting::new(engine, state)?;
        Ok(Script {
            document,
            engine,
            sitting,
            budget,
            player: None,
            fall: None,
            fired: vec![],
            is_turn_open: true,
        })
    }

    fn line(&mut self, line: &ScriptLine, watcher: Watcher) -> Result<(), Diagnostic> {
        match &line.kind {
            ScriptLineKind::Given(position)
                if position.word().trim().eq_ignore_ascii_case("opening") =>
            {
                let start = Sitting::new(self.engine, self.engine.start().clone());
                self.sitting = start.map_err(|error| error.diagnostic(self.engine))?;
                self.is_turn_open = false;
                Ok(())
            }
            ScriptLineKind::Given(position) => {
                self.sitting = Sitting::at(self.engine, position)?;
                let names_turn = position.word().to_lowercase().contains("turn");
                self.is_turn_open = !names_turn && self.sitting.unplayed.is_none();
                (self.player, self.fall, self.fired) = (None, None, self.sitting.fired());
                watcher(&self.sitting);
                Ok(())
            }
            ScriptLineKind::Play { seat, deeds } => {
                let seat = self.seat(seat)?;
                let mut fired = vec![];
                for deed in deeds {
                    self.budget.spend(effort(self.engine, &self.sitting.state, 0));
                    self.deed(seat, deed)?;
                    watcher(&self.sitting);
                    self.fired = self.sitting.fired();
                    fired.extend(&self.fired);
                }
                self.fired = fired;
                Ok(())
            }
            ScriptLineKind::Expect(expectation) => self.expect(expectation),
            // The rules were chosen by these.
            ScriptLineKind::Players(_) | ScriptLineKind::Reading { .. } => Ok(()),
        }
    }

    pub fn seat(&self, name: &Name) -> Result<usize, Diagnostic> {
        let count = self.engine.rules.seats.count;
        Seats::parse(&name.word, count)
            .ok_or_else(|| Diagnostic::unknown(&name.span, "player", Seats::names(count)))
    }

    fn deed(&mut self, seat: usize, deed: &Deed) -> Result<(), Diagnostic> {
        let (at, state) = (&deed.span, &mut self.sitting.state);
        if std::mem::take(&mut self.is_turn_open) && state.phase() == Phase::Throw {
            (state.turn.thrower, state.turn.decider) = (seat as u8, seat as u8);
        }
        if state.is_over() {
            let hint = "pieces that `given` does not list are captured; list enough to go on";
            return Err(self.blame(stuck(at, "the game is over already", hint), &self.fired));
        }
        match &deed.kind {
            DeedKind::Throws(thrown) => self.throw(seat, at, thrown),
            DeedKind::Moves(text) => self.play(seat, at, &text.word()),
            DeedKind::Passes => self.play(seat, at, "pass"),
        }
    }

    fn throw(&mut self, seat: usize, at: &Span, thrown: &Fall) -> Result<(), Diagnostic> {
        let (engine, state) = (self.engine, &self.sitting.state);
        let unsettled = |error: Unsettled| error.diagnostic(engine);
        if state.phase() == Phase::Decide {
            let message =
                format!("P{} has yet to play {}", state.seat() + 1, hand_text(self.engine, state));
            return Err(stuck(at, message, self.choice_hint()));
        }
        self.take_turn(seat, at)?;
        if let Some(&throw) =
            self.sitting.moves().iter().find(|&&it| engine.edge(it).sort == Sort::Throw)
        {
            self.sitting.play(throw).map_err(unsettled)?;
        }
        self.budget.spend(engine.rules.falls.len());
        let fall = engine.fall_meant(&self.sitting.state, thrown)?;
        self.fall = Some(fall);
        self.sitting.throw(fall).map_err(unsettled)
    }

    fn play(&mut self, seat: usize, at: &Span, text: &str) -> Result<(), Diagnostic> {
        if let Some(held) = &self.sitting.unplayed
            && held.seat() == seat
        {
            let state = &self.sitting.state;
            if state.seat() != seat || state.turn.hand.is_empty() && state.phase() == Phase::Throw {
                let message = format!("P{} has nothing that can be played", seat + 1);
                let found = stuck(at, message, "to say so, write `expect no moves`");
                return Err(self.blame(found, &self.refusing(held, text)?));
            }
        }
        self.take_turn(seat, at)?;
        let chosen = self.move_meant(at, text)?;
        self.sitting.play(chosen).map_err(|error| error.diagnostic(self.engine))
    }

    fn take_turn(&mut self, seat: usize, at: &Span) -> Result<(), Diagnostic> {
        let due = self.sitting.state.seat();
        if due != seat {
            let message = format!("it is P{}'s turn, not P{}'s", due + 1, seat + 1);
            let hint =
                "play that turn first; or, to make this a claim, write `expect turn` before it";
            return Err(self.blame(stuck(at, message, hint), &self.fired));
        }
        self.player = Some(seat);
        Ok(())
    }

    fn move_meant(&self, at: &Span, text: &str) -> Result<Move, Diagnostic> {
        let (state, legal) = (&self.sitting.state, self.sitting.moves());
        if state.phase() == Phase::Throw {
            let message = format!("P{} must throw before moving", state.seat() + 1);
            let found = stuck(at, message, "write `throws` and a throw first");
            return Err(self.blame(found, &self.fired));
        }
        match &self.engine.moves_meant(state, text, legal)[..] {
            [chosen] => Ok(*chosen),
            [] => {
                let found = stuck(at, format!("`{text}` is not a legal move"), self.choice_hint());
                Err(self.blame(found, &self.refusing(state, text)?))
            }
            several => {
                let hint = format!("write {}", list_of(&self.texts(state, several, legal), "or"));
                Err(stuck(at, format!("`{text}` could be more than one move"), hint))
            }
        }
    }

    fn choice_hint(&self) -> String {
        let (state, legal) = (&self.sitting.state, self.sitting.moves());
        format!("the player can choose {}", list_of(&self.texts(state, legal, legal), "or"))
    }

    /// Enough of the moves, as text, for a message.
    pub fn texts(&self, state: &State, moves: &[Move], legal: &[Move]) -> Vec<String> {
        moves.iter().take(50).map(|&it| self.engine.move_text(state, it, legal)).collect()
    }

    /// The rules that stand in the way of a move.
    pub fn refusing(&self, state: &State, text: &str) -> Result<Vec<RuleId>, Diagnostic> {
        let refusals = self.engine.refusals(state).map_err(|it| it.diagnostic(self.engine))?;
        let fits = |refused| !self.engine.moves_meant(state, text, &[refused]).is_empty();
        let mut rules: Vec<_> =
            refusals.iter().filter(|it| fits(it.refused)).map(|it| it.rule).collect();
        rules.dedup();
        Ok(rules)
    }

    /// Points at the last few of the rules.
    pub fn blame(&self, found: Diagnostic, rules: &[RuleId]) -> Diagnostic {
        let mut shown: Vec<RuleId> = vec![];
        for rule in rules.iter().rev() {
            shown.extend((shown.len() < RULES_SHOWN && !shown.contains(rule)).then_some(rule));
        }
        let span = |rule: &RuleId| &self.engine.rules.statements[*rule].body().span;
        shown
            .iter()
            .rev()
            .fold(found, |found, it| found.with_related(span(it), "this rule bears on it"))
    }
}

pub fn hand_text(engine: &Engine, state: &State) -> String {
    values_text(&engine.numbers_of(&state.turn.hand))
}

pub fn values_text(values: &[u8]) -> String {
    let values: Vec<String> = values.iter().map(u8::to_string).collect();
    if values.is_empty() { "nothing".into() } else { values.join(", ") }
}
