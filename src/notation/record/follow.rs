//! Holds the lines of a record against the rules.

use super::{
    Deed, Session,
    read::{Line, fault},
};
use crate::{
    engine::{Ended, Phase},
    rules::Rules,
    syntax::{Diagnostic, Span, list_of},
};
use std::collections::HashMap;

/// More than a hint lists; it only counts the rest.
const MOST_WRITTEN: usize = 50;

/// Each fall by its set of dice and its text. There may be thousands.
pub type FallIndex = HashMap<(usize, String), usize>;

fn key(set: usize, text: &str) -> (usize, String) {
    (set, Rules::fall_parts(text).join(","))
}

fn index(rules: &Rules) -> FallIndex {
    let entry = |fall: usize| (key(rules.falls[fall].set, &rules.fall_text(fall)), fall);
    rules.dice.iter().flat_map(|set| set.falls.clone()).map(entry).collect()
}

impl Session<'_> {
    /// Plays one line of a record. If the rules do not allow it, nothing changes.
    pub fn follow(&mut self, line: &Line) -> Result<(), Diagnostic> {
        let (engine, span) = (self.engine, &line.span);
        let (next, is_to_throw) = (self.state().seat(), self.state().phase() == Phase::Throw);
        let played = match &line.deed {
            Deed::Result(claimed) => return self.confirm(claimed, span),
            _ if self.state().is_over() => {
                return Err(fault(span, "the game is already over", "end the record above this"));
            }
            _ if self.ended() == Some(Ended::CutOff) => {
                return Err(Diagnostic::limit(span, "throws and moves", self.history().len()));
            }
            Deed::Throws(seat, text) if *seat == next && is_to_throw => {
                let fall = self.fall_written(text).ok_or_else(|| {
                    let falls = engine.falls(self.state());
                    let texts: Vec<_> = falls.map(|fall| engine.rules.fall_text(fall)).collect();
                    let hint = format!("they can fall {}", list_of(&texts, "or"));
                    fault(span, format!("the dice cannot fall `{text}`"), hint)
                })?;
                self.throw(fall)
            }
            Deed::Moves(seat, text) if *seat == next && !is_to_throw => {
                match self.moves_meant(text)[..] {
                    [chosen] => self.play(chosen),
                    [] => return Err(self.misstep(span, format!("`{text}` is not a legal move"))),
                    _ => return Err(self.misstep(span, format!("`{text}` could be several moves"))),
                }
            }
            _ if is_to_throw => {
                let hint = "a line may be missing or misplaced above this one";
                return Err(fault(span, format!("P{} is to throw here", next + 1), hint));
            }
            Deed::Throws(..) | Deed::Moves(..) => {
                return Err(self.misstep(span, format!("P{} is to move here", next + 1)));
            }
        };
        played.map_err(|error| error.diagnostic(engine).with_related(span, "it happens here"))
    }

    fn fall_written(&self, text: &str) -> Option<usize> {
        let falls = self.falls.get_or_init(|| index(&self.engine.rules));
        falls.get(&key(self.engine.dice_set(self.state()), text)).copied()
    }

    fn misstep(&self, span: &Span, message: String) -> Diagnostic {
        // There may be thousands, each of which takes a look at all the others to write.
        let text = |(at, &it)| if at < MOST_WRITTEN { self.move_text(it) } else { String::new() };
        let legal: Vec<String> = self.moves().iter().enumerate().map(text).collect();
        fault(
            span,
            message,
            format!("P{} can play {}", self.state().seat() + 1, list_of(&legal, "or")),
        )
    }

    fn confirm(&self, claimed: &str, span: &Span) -> Result<(), Diagnostic> {
        let stalled = || self.engine.is_stalled(self.state()).then(|| "stalled".into());
        let hint = match self.result().or_else(stalled) {
            Some(result) if result.split(' ').eq(claimed.split_whitespace()) => return Ok(()),
            Some(result) => format!("the rules give `result {result}`"),
            None => "by the rules, the game is not over".into(),
        };
        Err(fault(span, "this is not how the game ended", hint))
    }
}
