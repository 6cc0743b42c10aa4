//! Rules that cannot be played to an end.

use super::{referee::Referee, shortcuts::Shortcuts};
use crate::{
    engine::state::Layout,
    rules::{Effect, RuleId, Way},
    syntax::{Code, Diagnostic},
};

/// Rules that set each other off without end, or take too long. Boxed, so that results stay small.
#[derive(Clone, Debug)]
pub struct Unsettled(Box<Fault>);

#[derive(Clone, Debug)]
struct Fault {
    what: &'static str,
    hint: &'static str,
    rules: Vec<RuleId>,
}

impl Unsettled {
    pub(in crate::engine) fn new(
        what: &'static str,
        rules: impl IntoIterator<Item = RuleId>,
    ) -> Unsettled {
        let mut rules: Vec<RuleId> = rules.into_iter().collect();
        rules.sort_unstable();
        rules.dedup();
        Unsettled(Box::new(Fault {
            what,
            hint: "add a `when` or an `unless` that stops it",
            rules,
        }))
    }

    pub(super) fn with_hint(mut self, hint: &'static str) -> Unsettled {
        self.0.hint = hint;
        self
    }

    pub fn diagnostic(&self, layout: &Layout) -> Diagnostic {
        let Fault { what, hint, rules } = &*self.0;
        let span = |rule: &RuleId| &layout.rules.statements[*rule].body().span;
        let error =
            Diagnostic::error(Code::NeverSettles, span(rules.first().unwrap_or(&0)), *what, *hint);
        rules
            .iter()
            .skip(1)
            .take(5)
            .fold(error, |error, rule| error.with_related(span(rule), "this rule takes part"))
    }
}

impl<S: Shortcuts> Referee<S> {
    /// For a caller that has seen more than [`limits::CHAIN`] decisions with no throw between them.
    pub fn endless_turn(&self) -> Unsettled {
        let refills = self.core.triggers.all().filter(|it| {
            it.effects.iter().any(|effect| matches!(effect, Effect::AddToHand { .. }))
        });
        let actions = self.core.allows.iter().filter(|allow| matches!(allow.way, Way::Action(_)));
        Unsettled::new(
            "a player can go on for ever without throwing",
            refills.map(|it| it.rule).chain(actions.map(|it| it.rule)),
        )
    }
}
