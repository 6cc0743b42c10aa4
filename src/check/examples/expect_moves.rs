//! What an example can expect of the legal moves.

use super::{
    expect::Surprise,
    script::{Script, stuck},
};
use crate::{
    check::{counted, sitting::effort},
    engine::{Mode, Move, Phase, State, Work},
    notation::words,
    rules::RuleId,
    syntax::{
        Diagnostic, Span,
        ast::{Line, Name, StatementKind},
        list_of,
    },
};
use std::slice;

/// The position that an expectation speaks of, and its moves.
struct Offer<'s> {
    state: &'s State,
    legal: Vec<Move>,
}

impl Script<'_> {
    /// These moves, and no others.
    pub fn expect_moves(&self, at: &Span, texts: &[Span]) -> Result<Surprise, Diagnostic> {
        let offer = self.offer(self.state_in_question(at, texts.is_empty())?, texts)?;
        if let Some(missing) = texts.iter().find(|text| self.meant(&offer, text).is_empty()) {
            return self.not_offered(&offer, missing);
        }
        let listed: Vec<Move> = texts.iter().flat_map(|text| self.meant(&offer, text)).collect();
        let others: Vec<Move> =
            offer.legal.iter().copied().filter(|it| !listed.contains(it)).collect();
        Ok((!others.is_empty()).then(|| (self.offer_text(&offer), self.allowing(&others))))
    }

    pub fn expect_legal(&self, at: &Span, text: &Span) -> Result<Surprise, Diagnostic> {
        let offer = self.offer(self.state_in_question(at, false)?, slice::from_ref(text))?;
        if self.meant(&offer, text).is_empty() { self.not_offered(&offer, text) } else { Ok(None) }
    }

    pub fn expect_illegal(
        &self,
        at: &Span,
        text: &Span,
        because: &[Name],
    ) -> Result<Surprise, Diagnostic> {
        let offer = self.offer(self.state_in_question(at, true)?, slice::from_ref(text))?;
        match self.meant(&offer, text) {
            moves if moves.is_empty() => self.expect_reason(at, offer.state, text, because),
            moves => Ok(Some(("it is legal".into(), self.allowing(&moves)))),
        }
    }

    pub fn expect_plays(&self, at: &Span, count: usize) -> Result<Surprise, Diagnostic> {
        let (engine, state) =
            (self.engine, self.offer(self.state_in_question(at, false)?, &[])?.state);
        let plays = engine.plays(state).map_err(|it| {
            self.budget.spend(usize::MAX);
            it.diagnostic(engine)
        })?;
        self.budget.spend(plays.len().saturating_mul(effort(engine, state, 0)));
        Ok((plays.len() != count)
            .then(|| (format!("it has {}", counted(plays.len(), "play")), vec![])))
    }

    /// Fails if one of the `texts` is no move at all.
    fn offer<'s>(&self, state: &'s State, texts: &[Span]) -> Result<Offer<'s>, Diagnostic> {
        let engine = self.engine;
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        engine.list_moves(state, &mut work).map_err(|it| it.diagnostic(engine))?;
        let offer = Offer { state, legal: work.moves().to_vec() };
        self.budget.spend(texts.len().saturating_mul(offer.legal.len() * 10));
        let mut unmatched = texts.iter().filter(|text| self.meant(&offer, text).is_empty());
        unmatched.try_for_each(|text| self.check_spelling(text))?;
        Ok(offer)
    }

    fn meant(&self, offer: &Offer, text: &Span) -> Vec<Move> {
        self.engine.moves_meant(offer.state, &text.word(), &offer.legal)
    }

    fn allowing(&self, moves: &[Move]) -> Vec<RuleId> {
        let engine = self.engine;
        moves.iter().filter_map(|&it| engine.allowed_by(engine.edge(it))).take(1).collect()
    }

    fn offer_text(&self, Offer { state, legal }: &Offer) -> String {
        match self.texts(state, legal, legal) {
            texts if texts.is_empty() => "nothing can move".to_string(),
            texts => format!("the legal moves are {}", list_of(&texts, "and")),
        }
    }

    fn not_offered(&self, offer: &Offer, missing: &Span) -> Result<Surprise, Diagnostic> {
        let mut rules = self.refusing(offer.state, &missing.word())?;
        if rules.is_empty() && missing.word().contains("finished") {
            rules
                .extend(self.engine.rules.rules_where(|it| matches!(it, StatementKind::Finish(_))));
        } else if rules.is_empty() && offer.legal.is_empty() {
            rules.clone_from(&self.fired);
        }
        Ok(Some((self.offer_text(offer), rules)))
    }

    /// A hand that nothing can play is lost at once, but it is that hand that the author means.
    fn state_in_question(&self, at: &Span, is_denial: bool) -> Result<&State, Diagnostic> {
        let state = &self.sitting.state;
        match &self.sitting.unplayed {
            _ if state.phase() == Phase::Throw && !state.turn.hand.is_empty() => Err(stuck(
                at,
                format!("P{} must throw again before anything is played", state.seat() + 1),
                "add that throw; or put the values in `given`, as in `hand 6, 2`",
            )),
            Some(held) if is_denial || state.phase() != Phase::Decide => Ok(held),
            None if state.phase() == Phase::Throw && self.player.is_none() => Err(stuck(
                at,
                "nobody has thrown, so there is nothing to play",
                "put a line such as `P1 throws 3` before this",
            )),
            _ => Ok(state),
        }
    }

    /// A garbled move, or one from or to nowhere, would be illegal for no better reason than a slip of the pen.
    fn check_spelling(&self, text: &Span) -> Result<(), Diagnostic> {
        let (rules, words) = (&self.engine.rules, words(text.text()));
        let places = match words.collect::<Vec<_>>()[..] {
            [from, "to", to] | [from, "to", to, "with" | "keeping" | "taking", _, ..] => {
                vec![from, to]
            }
            ["pass" | "throw"] => vec![],
            [_, _] if self.is_action(text.text().trim()) => vec![],
            [name] | [name, "with", _] if self.is_action(name) => vec![],
            [name, "at", at] | [name, "at", at, "with", _] if self.is_action(name) => vec![at],
            _ => {
                let hint = "write it as `3 to 5`, `pass`, or the name of an action";
                return Err(stuck(text, format!("`{}` is not a move", text.word().trim()), hint));
            }
        };
        for place in places {
            let name = place.split(['*', '(', '+', '@', '/']).next().unwrap_or(place);
            let is_step = |step| self.engine.step_answers_to(step, name);
            if name.is_ascii()
                && rules.board.find(name).is_none()
                && !(0..rules.tracks.steps.len()).any(is_step)
            {
                return Err(rules.board.no_such_space(&text.of(name)));
            }
        }
        Ok(())
    }

    /// Under any reading: an example may well say that an action is not open under this one.
    fn is_action(&self, name: &str) -> bool {
        let documents = std::iter::successors(Some(self.document), |it| it.base.as_deref());
        let mut statements =
            documents.flat_map(|it| it.tree.all_lines()).filter_map(Line::statement);
        statements.any(|it| matches!(&it.kind, StatementKind::Action(it) if it.name.word == name))
            || self.engine.rules.core.actions().any(|it| it.name == name)
    }

    fn expect_reason(
        &self,
        at: &Span,
        state: &State,
        text: &Span,
        because: &[Name],
    ) -> Result<Surprise, Diagnostic> {
        let words: Vec<String> = because.iter().map(|it| it.word.clone()).collect();
        if words.is_empty() {
            return Ok(None);
        }
        let statements = &self.engine.rules.statements;
        if !statements.iter().any(|it| it.answers_to(&words)) {
            let message = format!("no rule begins with `{}`, or has that label", words.join(" "));
            return Err(stuck(
                at,
                message,
                "after `because`, give a rule's first words or its label",
            ));
        }
        let rules = self.refusing(state, &text.word())?;
        let instead = match rules.is_empty() {
            true => "no rule refuses it: the hand and the track do not make such a move",
            false => "another rule refuses it",
        };
        let is_met = rules.iter().any(|&rule| statements[rule].answers_to(&words));
        Ok((!is_met).then(|| (instead.into(), rules)))
    }
}
