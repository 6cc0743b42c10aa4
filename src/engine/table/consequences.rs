//! What a move sets off. The commonest cases are worked out at load, and then need no rule to be run.

use super::tables::Tables;
use crate::{
    engine::{
        play::{Edge, Referee, Sort},
        state::Piece,
    },
    rules::{
        Effect, Event, Expr, Holder, Op, Per, Place, Region, Selector, Spot, Trigger, Triggers,
        VarId, Whose, Without,
    },
};

#[derive(Debug, PartialEq)]
pub struct Consequences {
    /// Those of the move's own events that may still fire.
    pub rules: Triggers,
    /// What they come to for a piece that is in no stack.
    pub changes: Option<Changes>,
    /// All of them act on the enemies on the space that is left.
    pub only_on_those_left: bool,
}

#[derive(Debug, Default, PartialEq)]
pub struct Changes {
    pub marks: Marks,
    /// For an action: where it sends the piece.
    pub sent: Option<Place>,
    pub again: bool,
    /// For the enemies on the space that is reached: their marks, and where they go if they are captured.
    pub enemy_marks: Marks,
    pub captured: Option<Place>,
    pub parting: Parting,
}

/// What becomes of the enemies on the space that is left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Parting {
    #[default]
    Nothing,
    /// They get these marks when the last of the mover's own has gone.
    Released(Marks),
    /// Only the rules can say, so the known changes hold only if there are none.
    Unknown,
}

/// New values for some bits of a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Marks {
    mask: u32,
    values: u32,
}

impl Marks {
    pub const KEPT: Marks = Marks { mask: 0, values: 0 };

    #[inline(always)]
    pub fn put_on(self, piece: Piece) -> Piece {
        piece & !self.mask | self.values
    }
}

fn is_enemies_at(spot: Spot, pieces: &Selector) -> bool {
    pieces.whose == Whose::Enemy && pieces.regions.contains(&(Region::At(spot), true))
}

fn is_every(whose: Whose, spot: Spot, pieces: &Selector) -> bool {
    pieces.whose == whose && pieces.regions == [(Region::At(spot), true)] && pieces.is_plain()
}

fn is_every_enemy_met(pieces: &Selector) -> bool {
    is_every(Whose::Enemy, Spot::To, pieces)
}

fn acts_on_those_left(trigger: &Trigger) -> bool {
    let acts_on_them = |effect: &Effect| matches!(effect.holder(), Some(Holder::Pieces(pieces)) if is_enemies_at(Spot::From, pieces));
    trigger.victims.is_none() && trigger.effects.iter().all(acts_on_them)
}

impl Referee<Tables> {
    /// `rules` are those that an edge may set off with a crowd, if that is known.
    pub(super) fn consequences(
        &self,
        edge: &Edge,
        rules: Triggers,
        crowd: Option<usize>,
    ) -> Option<Consequences> {
        // With partners on the board, a crowd of others need not hold an enemy.
        let meets_enemy = crowd.is_some_and(|crowd| crowd % 4 > 0)
            && !self.rules.seats.has_partners()
            && !self.has_stacks();
        let changes = self.changes(edge, &rules, meets_enemy);
        let is_idle = edge.sort == Sort::Travel
            && rules.all().chain(&self.core.triggers[Event::Move]).next().is_none();
        let only_on_those_left = changes.as_ref().is_some_and(|it| {
            it.parting != Parting::Nothing
                && *it == Changes { parting: it.parting, ..Changes::default() }
        });
        (!is_idle).then_some(Consequences { rules, changes, only_on_those_left })
    }

    fn changes(&self, edge: &Edge, rules: &Triggers, meets_enemy: bool) -> Option<Changes> {
        let mut changes = Changes::default();
        if let Some(action) = self.action_of(edge) {
            for effect in &action.effects {
                match effect {
                    Effect::Send(Holder::Piece, place @ (Place::Finished | Place::Captured)) => {
                        changes.sent = Some(place.clone())
                    }
                    _ => self.add_effect(&mut changes, effect, false)?,
                }
            }
            return Some(changes);
        }
        (edge.sort == Sort::Travel && rules[Event::Passing].is_empty()).then_some(())?;
        for trigger in &rules[Event::Leaving] {
            match acts_on_those_left(trigger) {
                true if changes.parting == Parting::Nothing => {
                    changes.parting =
                        self.release(trigger).map_or(Parting::Unknown, Parting::Released)
                }
                true => changes.parting = Parting::Unknown,
                false => self.add_rule(&mut changes, trigger, false)?,
            }
        }
        for trigger in rules[Event::Landing].iter().chain(&rules[Event::Taking]) {
            let meets_enemy = meets_enemy && changes.captured.is_none();
            self.add_rule(&mut changes, trigger, meets_enemy)?;
            if let Some(victims) = &trigger.victims {
                (meets_enemy && is_every_enemy_met(victims) && changes.captured.is_some())
                    .then_some(())?;
                for trigger in &self.core.triggers[Event::Capture] {
                    self.add_rule(&mut changes, trigger, false)?;
                }
            }
        }
        for trigger in rules[Event::Finishing].iter().chain(&self.core.triggers[Event::Move]) {
            self.add_rule(&mut changes, trigger, false)?;
        }
        Some(changes)
    }

    /// The marks that a rule gives to all the enemies that the last own piece leaves, if that is all that it does.
    fn release(&self, rule: &Trigger) -> Option<Marks> {
        let Expr::Binary(Op::Less, sides) = rule.guard.clone().negated() else { return None };
        let [Expr::Const(0), Expr::Count(own)] = &*sides else { return None };
        (is_every(Whose::Own, Spot::From, own)
            && own.without == Without::Stack
            && !self.has_stacks())
        .then_some(())?;
        rule.effects.iter().try_fold(Marks::KEPT, |marks, effect| match effect {
            Effect::Set(id, Holder::Pieces(pieces), Expr::Const(value))
                if is_every(Whose::Enemy, Spot::From, pieces) =>
            {
                self.with_mark(marks, *id, *value)
            }
            _ => None,
        })
    }

    fn with_mark(&self, marks: Marks, id: VarId, value: i32) -> Option<Marks> {
        let variable = &self.rules.variables.all[id];
        let field = variable.field;
        (variable.per == Per::Piece && (0..=i32::from(variable.most)).contains(&value)).then(|| {
            Marks { mask: marks.mask | field.mask, values: field.set(marks.values, value as u32) }
        })
    }

    /// None if changes cannot say what the rule does.
    fn add_rule(&self, changes: &mut Changes, rule: &Trigger, meets_enemy: bool) -> Option<()> {
        (rule.guard == Expr::TRUE && (meets_enemy || rule.victims.is_none())).then_some(())?;
        rule.effects.iter().try_for_each(|effect| self.add_effect(changes, effect, meets_enemy))
    }

    fn add_effect(&self, changes: &mut Changes, effect: &Effect, meets_enemy: bool) -> Option<()> {
        let is_still_there = meets_enemy && changes.captured.is_none();
        match effect {
            Effect::ThrowAgain => changes.again = true,
            Effect::Send(
                Holder::Victim,
                place @ (Place::Start | Place::Reserve | Place::Captured),
            ) if is_still_there => changes.captured = Some(place.clone()),
            Effect::Set(id, holder, Expr::Const(value)) => {
                let marks = match holder {
                    Holder::Piece => &mut changes.marks,
                    Holder::Victim => &mut changes.enemy_marks,
                    Holder::Pieces(pieces) if is_still_there && is_every_enemy_met(pieces) => {
                        &mut changes.enemy_marks
                    }
                    _ => return None,
                };
                *marks = self.with_mark(*marks, *id, *value)?;
            }
            _ => return None,
        }
        Some(())
    }
}
