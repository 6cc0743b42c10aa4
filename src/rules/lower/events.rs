//! Lowers `on`, and refuses those that could never do what they say.

use super::{
    scope::{Moment, Scope, misplaced},
    selectors::{OFF_THE_BOARD, mentions},
    statements::Lowering,
};
use crate::{
    rules::{Effect, Event, Expr, Fact, Region, Spot, Zone},
    syntax::{
        Diagnostic,
        ast::{self, EffectKind, EventKind, StatementKind, Target},
    },
};

impl Lowering<'_, '_> {
    pub fn trigger(&mut self, on: &ast::On) -> Result<(), Diagnostic> {
        let (event, moment) = timing(&on.event.kind);
        let scope = Scope { has_victim: event == Event::Capture, ..self.scope.at(moment) };
        use EventKind::*;
        let detail = match &on.event.kind {
            Throw(Some(throws)) => scope.throw_among(throws)?,
            Entering => Expr::In(Spot::From, scope.rules.zone(Zone::Reserve)),
            Lap => Expr::Fact(Fact::Lapping),
            Leaving(Some(target)) | Passing(Some(target)) | Landing(Some(target)) => {
                let detail = scope.meets(scope.here(&on.event.span)?, target)?;
                self.refuse_places_off_the_board(event, target, &detail)?;
                detail
            }
            Throw(None) | Leaving(None) | Passing(None) | Landing(None) | Start | Turn | NoMove
            | EndOfTurn | Capture | Finishing | Move => Expr::TRUE,
        };
        let effects = scope.effects(&on.effects, &on.guard, self.rule)?;
        refuse_effects_between_turns(event, &on.effects, &effects)?;
        self.on(event, Expr::and([detail, scope.guard(&on.guard)?]), effects);
        Ok(())
    }

    /// Only a space is left, passed or landed on.
    fn refuse_places_off_the_board(
        &self,
        event: Event,
        place: &Target,
        detail: &Expr,
    ) -> Result<(), Diagnostic> {
        let Expr::In(_, Region::Fixed(chosen)) = detail else { return Ok(()) };
        let steps = self.scope.rules.tracks.steps.iter().zip(chosen.iter());
        let (on, off): (Vec<_>, Vec<_>) =
            steps.filter(|(_, is)| **is).partition(|(step, _)| step.space().is_some());
        let is_named = mentions(place, &OFF_THE_BOARD);
        let Some((step, _)) = off.first().filter(|_| is_named || on.is_empty()) else {
            return Ok(());
        };
        let instead = match (event, step.zone) {
            (Event::Leaving, Zone::Reserve) => "write `on move when entering`",
            (_, Zone::Finished) => "for the finish, write `on finishing`",
            _ => "write `on move when`, and ask about `from` or `to`",
        };
        Err(misplaced(
            place.span(),
            &format!("this event happens only at spaces on the way; {instead}"),
        ))
    }
}

/// When the rules of an event run, and what they can then speak of.
fn timing(event: &EventKind) -> (Event, Moment) {
    match event {
        EventKind::Start => (Event::Start, Moment::Anytime),
        EventKind::Turn => (Event::Turn, Moment::Anytime),
        EventKind::Throw(_) => (Event::Throw, Moment::Throw),
        EventKind::NoMove => (Event::NoMove, Moment::Anytime),
        EventKind::EndOfTurn => (Event::EndOfTurn, Moment::Anytime),
        EventKind::Leaving(_) | EventKind::Lap => (Event::Leaving, Moment::Leaving),
        EventKind::Passing(_) => (Event::Passing, Moment::Passing),
        EventKind::Landing(_) => (Event::Landing, Moment::Landed),
        EventKind::Capture => (Event::Capture, Moment::Landed),
        EventKind::Finishing => (Event::Finishing, Moment::Landed),
        EventKind::Move | EventKind::Entering => (Event::Move, Moment::Moved),
    }
}

/// Before the first turn and after each, there is no hand, and no throw to come.
fn refuse_effects_between_turns(
    event: Event,
    written: &[ast::Effect],
    effects: &[Effect],
) -> Result<(), Diagnostic> {
    let hint = match event {
        Event::Start => "no turn has begun yet; use `on turn` or `on throw`",
        Event::EndOfTurn => {
            "the turn is over by then; use `on move`, or for a new turn `give turn to player`"
        }
        Event::Turn
        | Event::Throw
        | Event::NoMove
        | Event::Leaving
        | Event::Passing
        | Event::Landing
        | Event::Taking
        | Event::Capture
        | Event::Finishing
        | Event::Move => return Ok(()),
    };
    match written.iter().zip(effects).find(|(_, effect)| effect.needs_a_turn()) {
        Some((written, _)) => Err(misplaced(&written.span, hint)),
        None => Ok(()),
    }
}

/// Whether a statement may change the pieces, marks or counters between a move and its captures.
pub fn acts_before_capture(statement: &ast::Statement) -> bool {
    use EffectKind::*;
    let StatementKind::On(on) = &statement.kind else {
        return matches!(statement.kind, StatementKind::Link(_));
    };
    let changes = |effect: &ast::Effect| match effect.kind {
        Send { .. }
        | Move { .. }
        | Carry(_)
        | Split(_)
        | Mark { .. }
        | Set { .. }
        | Add { .. }
        | TakeControl(_)
        | TakeBack
        | Pay { .. }
        | Subtract { .. } => true,
        ThrowAgain
        | ThrowNow
        | Cancel(_)
        | ClearHand
        | EndTurn
        | GiveHand(_)
        | GiveTurn(_)
        | Miss { .. }
        | Win(_)
        | Lose(_) => false,
    };
    matches!(timing(&on.event.kind).0, Event::Leaving | Event::Passing | Event::Landing)
        && on.effects.iter().any(changes)
}
