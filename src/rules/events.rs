//! Lowers `on` and `link`, and refuses those that could never do what they say.

use super::{
    Effect, Event, Expr, Fact, Place, Region, SpaceId, Spot, Zone,
    scope::{Moment, Scope, misplaced},
    selectors::names,
    statements::Lowering,
};
use crate::syntax::{Code, Diagnostic, Node, Rule};

impl Lowering<'_, '_> {
    pub fn trigger(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let words = &body.children[1];
        let (event, moment) = match words.children[0].rule {
            Rule::k_start => (Event::Start, Moment::Anytime),
            Rule::k_turn => (Event::Turn, Moment::Anytime),
            Rule::k_throw => (Event::Throw, Moment::Throw),
            Rule::k_no => (Event::NoMove, Moment::Anytime),
            Rule::k_end => (Event::EndOfTurn, Moment::Anytime),
            Rule::k_leaving | Rule::k_lap => (Event::Leaving, Moment::Leaving),
            Rule::k_passing => (Event::Passing, Moment::Passing),
            Rule::k_landing => (Event::Landing, Moment::Landed),
            Rule::k_capture => (Event::Capture, Moment::Landed),
            Rule::k_finishing => (Event::Finishing, Moment::Landed),
            _ => (Event::Move, Moment::Moved),
        };
        let scope = Scope { has_victim: event == Event::Capture, ..self.scope.at(moment) };
        let detail = match words.last().rule {
            Rule::throws => scope.throw_among(words.last())?,
            Rule::k_lap => Expr::Fact(Fact::Lapping),
            Rule::crowd | Rule::region => scope.meets(scope.here(words)?, words.last())?,
            _ => Expr::TRUE,
        };
        self.refuse_places_off_the_board(event, words.last(), &detail)?;
        let effects = scope.effects(body, self.rule)?;
        refuse_effects_between_turns(event, body.last(), &effects)?;
        self.on(event, Expr::and([detail, scope.guard(body)?]), effects);
        Ok(())
    }

    /// Only a space is left, passed or landed on.
    fn refuse_places_off_the_board(
        &self,
        event: Event,
        place: &Node,
        detail: &Expr,
    ) -> Result<(), Diagnostic> {
        let Expr::In(_, Region::Fixed(chosen)) = detail else { return Ok(()) };
        let steps = self.scope.rules.tracks.steps.iter().zip(chosen.iter());
        let (on, off): (Vec<_>, Vec<_>) =
            steps.filter(|(_, is)| **is).partition(|(step, _)| step.space().is_some());
        let is_named =
            ["reserve", "start", "finished", "captured"].iter().any(|it| names(place, it));
        let Some((step, _)) = off.first().filter(|_| is_named || on.is_empty()) else {
            return Ok(());
        };
        let instead = match (event, step.zone) {
            (Event::Leaving, Zone::Reserve) => "write `on move when entering`",
            (_, Zone::Finished) => "for the finish, write `on finishing`",
            _ => "write `on move when`, and ask about `from` or `to`",
        };
        Err(misplaced(place, &format!("this event happens only at spaces on the way; {instead}")))
    }

    pub fn link(&mut self, body: &Node) -> Result<(), Diagnostic> {
        let rules = self.scope.rules;
        for jump in body.all(Rule::jump) {
            let (from, (to, visit)) = (rules.space(&jump.children[0])?, rules.visit(jump.last())?);
            self.scope.spend(jump, 1 + rules.tracks.steps.len() / 1000)?;
            self.refuse_idle_link(jump, from, (to, visit))?;
            self.core.links.push((from, to));
            let effects = vec![Effect::MoveTo(Place::Space { space: to, visit })];
            self.on(Event::Landing, Expr::In(Spot::To, rules.zone(Zone::Board(from))), effects);
        }
        Ok(())
    }

    fn refuse_idle_link(
        &self,
        jump: &Node,
        from: SpaceId,
        (to, visit): (SpaceId, usize),
    ) -> Result<(), Diagnostic> {
        let (rules, links) = (self.scope.rules, &self.core.links);
        let next = |at: &SpaceId| links.iter().find(|link| link.0 == *at).map(|link| link.1);
        let is_on_a_track = |owner| rules.tracks.step_on(owner, to, visit, None).is_some();
        let [first, second] = [from, to].map(|space| rules.board.name(space));
        // The earlier links have no loop, so this ends.
        let chain: Vec<SpaceId> = std::iter::successors(Some(to), next).collect();
        self.scope.spend(jump, chain.len() * links.len() / 10_000)?;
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
                format!("no track passes {}", jump.last().word()),
                "link to a space on a track, or add it to one".into(),
            )
        } else {
            return Ok(());
        };
        Err(Diagnostic::error(Code::BadValue, &jump.span, message, hint))
    }
}

/// Before the first turn and after each, there is no hand, and no throw to come.
fn refuse_effects_between_turns(
    event: Event,
    written: &Node,
    effects: &[Effect],
) -> Result<(), Diagnostic> {
    let hint = match event {
        Event::Start => "no turn has begun yet; use `on turn` or `on throw`",
        Event::EndOfTurn => {
            "the turn is over by then; use `on move`, or for a new turn `give turn to player`"
        }
        _ => return Ok(()),
    };
    match written.children.iter().zip(effects).find(|(_, effect)| effect.needs_a_turn()) {
        Some((node, _)) => Err(misplaced(node, hint)),
        None => Ok(()),
    }
}

/// Whether a statement may change the pieces, marks or counters between a move and its captures.
pub fn acts_before_capture(body: &Node) -> bool {
    use Rule::*;
    let is_early =
        |it: &Node| [k_leaving, k_lap, k_passing, k_landing].contains(&it.children[0].rule);
    let changes =
        |it: &Node| [send, shift, carry, split, mark, set, add, subtract].contains(&it.rule);
    body.rule == link
        || body.child(event).is_some_and(is_early) && body.last().children.iter().any(changes)
}
