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
    syntax::{Diagnostic, Node, Rule, list_of},
};

impl Script<'_> {
    pub fn expect_of_moves(&self, what: &Node) -> Result<Surprise, Diagnostic> {
        let (engine, state) = (self.engine, self.state_in_question(what)?);
        let mut work = Work::new(Mode::RuleByRule).with_trace();
        engine.list_moves(state, &mut work).map_err(|it| it.diagnostic(engine))?;
        let legal = work.moves();
        let meant = |text: &Node| engine.moves_meant(state, &text.word(), legal);
        let allowing = |moves: &[Move]| -> Vec<RuleId> {
            moves.iter().filter_map(|&it| engine.allowed_by(engine.edge(it))).take(1).collect()
        };
        let choice = || match self.texts(state, legal, legal) {
            texts if texts.is_empty() => "nothing can move".to_string(),
            texts => format!("the legal moves are {}", list_of(&texts, "and")),
        };
        let texts: Vec<&Node> = what.all(Rule::move_text).collect();
        self.budget.spend(texts.len() * legal.len() * 10);
        let mut unmatched = texts.iter().filter(|text| meant(text).is_empty());
        unmatched.try_for_each(|text| self.check_spelling(text))?;
        if what.rule == Rule::expect_plays {
            let plays = engine.plays(state).map_err(|it| {
                self.budget.spend(usize::MAX);
                it.diagnostic(engine)
            })?;
            self.budget.spend(plays.len() * effort(engine, state, 0));
            let is_met = plays.len() == what.children[0].number() as usize;
            return Ok(
                (!is_met).then(|| (format!("it has {}", counted(plays.len(), "play")), vec![]))
            );
        }
        if what.rule == Rule::expect_illegal {
            return match meant(texts[0]) {
                moves if moves.is_empty() => self.expect_reason(what, state, texts[0]),
                moves => Ok(Some(("it is legal".into(), allowing(&moves)))),
            };
        }
        if let Some(missing) = texts.iter().find(|text| meant(text).is_empty()) {
            let mut rules = self.refusing(state, &missing.word())?;
            if rules.is_empty() && missing.word().contains("finished") {
                rules = self.rules_of(Rule::finish);
            } else if rules.is_empty() && legal.is_empty() {
                rules.clone_from(&self.fired);
            }
            return Ok(Some((choice(), rules)));
        }
        let listed: Vec<Move> = texts.iter().flat_map(|text| meant(text)).collect();
        let others: Vec<Move> = legal.iter().copied().filter(|it| !listed.contains(it)).collect();
        let is_met = what.rule == Rule::expect_legal || others.is_empty();
        Ok((!is_met).then(|| (choice(), allowing(&others))))
    }

    /// A hand that nothing can play is lost at once, but it is that hand that the author means.
    fn state_in_question(&self, what: &Node) -> Result<&State, Diagnostic> {
        let state = &self.sitting.state;
        let is_denial = what.rule == Rule::expect_illegal || what.has(Rule::k_no);
        match &self.sitting.unplayed {
            _ if state.phase() == Phase::Throw && !state.turn.hand.is_empty() => Err(stuck(
                what,
                format!("P{} must throw again before anything is played", state.seat() + 1),
                "add that throw; or put the values in `given`, as in `hand 6, 2`",
            )),
            Some(held) if is_denial || state.phase() != Phase::Decide => Ok(held),
            None if state.phase() == Phase::Throw && self.player.is_none() => Err(stuck(
                what,
                "nobody has thrown, so there is nothing to play",
                "put a line such as `P1 throws 3` before this",
            )),
            _ => Ok(state),
        }
    }

    /// A garbled move, or one from or to nowhere, would be illegal for no better reason than a slip of the pen.
    fn check_spelling(&self, text: &Node) -> Result<(), Diagnostic> {
        let (rules, words) = (&self.engine.rules, words(text.span.text()));
        let places = match words.collect::<Vec<_>>()[..] {
            [from, "to", to] | [from, "to", to, "with" | "keeping" | "taking", _, ..] => {
                vec![from, to]
            }
            ["pass" | "throw"] => vec![],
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
                return Err(rules.board.no_such_space(&text.span.of(name)));
            }
        }
        Ok(())
    }

    /// Under any reading: an example may well say that an action is not open under this one.
    fn is_action(&self, name: &str) -> bool {
        let documents = std::iter::successors(Some(self.document), |it| it.base.as_deref());
        let mut bodies = documents.flat_map(|it| it.tree.all_lines()).map(|line| line.body());
        bodies.any(|body| body.rule == Rule::action && body.name().as_deref() == Some(name))
    }

    fn expect_reason(
        &self,
        what: &Node,
        state: &State,
        text: &Node,
    ) -> Result<Surprise, Diagnostic> {
        let after_because =
            what.children.iter().skip_while(|it| it.rule != Rule::k_because).skip(1);
        let words: Vec<String> = after_because.map(Node::word).collect();
        if words.is_empty() {
            return Ok(None);
        }
        let statements = &self.engine.rules.statements;
        if !statements.iter().any(|it| it.answers_to(&words)) {
            let message = format!("no rule begins with `{}`, or has that label", words.join(" "));
            return Err(stuck(
                what,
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
