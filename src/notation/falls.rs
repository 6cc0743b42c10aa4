//! The fall that a person means.

use crate::{
    engine::{Engine, State},
    syntax::{Code, Diagnostic, ast},
};

impl Engine {
    /// The fall that a `thrown` means, of the dice that are thrown next. It must not leave the throw in doubt.
    pub fn fall_meant(&self, state: &State, thrown: &ast::Fall) -> Result<usize, Diagnostic> {
        let (mut falls, next) = (self.rules.falls_meant(thrown)?, self.falls(state));
        // A name or a value is of the throw as it counts now.
        if !self.rules.core.recounts.is_empty() && !self.rules.names_faces(thrown) {
            let usual = |fall: usize| self.rules.falls[fall].in_place_of.unwrap_or(fall);
            falls.retain(|&fall| self.counted(state, usual(fall)) == fall);
            falls = falls.into_iter().map(usual).collect();
        }
        if !falls.is_empty() && !falls.iter().any(|fall| next.contains(fall)) {
            let rule = self.rules.dice[self.dice_set(state)].rule;
            let hint =
                format!("give a throw of those, such as `{}`", self.rules.fall_text(next.start));
            let error =
                Diagnostic::error(Code::BadValue, &thrown.span, "other dice are thrown here", hint);
            return Err(error.with_related(&self.rules.statements[rule].body().span, "these"));
        }
        falls.retain(|fall| next.contains(fall));
        let Some(&first) = falls.first() else {
            return Err(self.rules.no_such_throw(&thrown.span));
        };
        let effect = |fall: usize| self.worth_of(self.counted(state, fall));
        match falls.iter().find(|&&other| effect(other) != effect(first)) {
            None => Ok(first),
            Some(&other) => {
                let hint = format!(
                    "give every die, as in `{}` or `{}`",
                    self.rules.fall_text(first),
                    self.rules.fall_text(other)
                );
                Err(Diagnostic::error(
                    Code::BadValue,
                    &thrown.span,
                    "this could be more than one throw",
                    hint,
                ))
            }
        }
    }
}
