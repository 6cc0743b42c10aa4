//! Lowers `on` and `link`, and refuses those that could never do what they say.

use super::{
    scope::{Moment, Scope, misplaced},
    selectors::{OFF_THE_BOARD, mentions},
    statements::Lowering,
};
use crate::{
    rules::{Effect, Event, Expr, Fact, Place, Region, SpaceId, Spot, Zone},
    syntax::{
        Code, Diagnostic,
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

    pub fn link(&mut self, jumps: &[ast::Jump]) -> Result<(), Diagnostic> {
        let rules = self.scope.rules;
        for jump in jumps {
            let (from, (to, visit)) = (rules.space(&jump.from)?, rules.visit(&jump.to)?);
            self.scope.spend(&jump.span, 1 + rules.tracks.steps.len() / 1000)?;
            self.refuse_idle_link(jump, from, (to, visit))?;
            self.core.links.push((from, to));
            let effects = vec![Effect::MoveTo(Place::Space { space: to, visit })];
            self.on(Event::Landing, Expr::In(Spot::To, rules.zone(Zone::Board(from))), effects);
        }
        Ok(())
    }

    fn refuse_idle_link(
        &self,
        jump: &ast::Jump,
        from: SpaceId,
        (to, visit): (SpaceId, usize),
    ) -> Result<(), Diagnostic> {
        let (rules, links) = (self.scope.rules, &self.core.links);
        let next = |at: &SpaceId| links.iter().find(|link| link.0 == *at).map(|link| link.1);
        let is_on_a_track = |owner| rules.tracks.step_on(owner, to, visit, None).is_some();
        let [first, second] = [from, to].map(|space| rules.board.name(space));
        // The earlier links have no loop, so this ends.
        let chain: Vec<SpaceId> = std::iter::successors(Some(to), next).collect();
        self.scope.spend(&jump.span, chain.len() * links.len() / 10_000)?;
        let (message, hint) = if next(&from).is_some() {
            let hint = format!(
                "keep one; or write `on landing in {first} when ...: move piece to {second}`"
            );
            (format!("a link leads from {first} already"), hint)
        } else if chain.contains(&from) {
            let hint = format!(
                "for each, write a rule such as `on landing in {first}: send piece to {second}`; a piece that is sent does not land again"
            );
            ("these links would move a piece on for ever".into(), hint)
        } else if !(0..rules.seats.owners).any(is_on_a_track) {
            (
                format!("no track passes {}", jump.to.word),
                "link to a space on a track, or add it to one".into(),
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::BadValue, &jump.span, message, hint))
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
        EventKind::Move => (Event::Move, Moment::Moved),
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
        | Subtract { .. } => true,
        ThrowAgain
        | ThrowNow
        | Cancel(_)
        | ClearHand
        | EndTurn
        | GiveHand(_)
        | GiveTurn(_)
        | Miss { .. }
        | Win
        | Lose => false,
    };
    matches!(timing(&on.event.kind).0, Event::Leaving | Event::Passing | Event::Landing)
        && on.effects.iter().any(changes)
}
