//! What a rule does, as orders to the player.

use super::{
    parties::Party,
    wording::{Wording, quoted, so_many},
};
use crate::{
    rules::resolve::Store,
    syntax::ast::{Effect, EffectKind, Expr, Heading, Holder, Scoring, Shift},
};

impl Wording<'_> {
    /// `unnamed` is what is sent by a `send` that names no piece.
    pub fn effects(&self, effects: &[Effect], unnamed: Party) -> String {
        Vec::from_iter(effects.iter().map(|it| self.effect(it, &unnamed))).join("; then ")
    }

    fn effect(&self, effect: &Effect, unnamed: &Party) -> String {
        let scored = |scoring: &Option<Scoring>, words: &str| {
            scoring
                .as_ref()
                .map_or(String::new(), |it| format!(", {words} {}", self.number(&it.score)))
        };
        match &effect.kind {
            EffectKind::Send { pieces, to } => {
                let pieces = pieces.as_ref().map_or(unnamed.clone(), |it| self.holder(it));
                format!("send {pieces} {}", self.destination(to))
            }
            EffectKind::Move { piece: _, shift } => {
                format!("move the piece {}, where it lands again", self.shift(shift))
            }
            EffectKind::Carry(pieces) => {
                format!(
                    "pick up {}, to be carried with the moving piece as one stack",
                    self.holder(pieces)
                )
            }
            EffectKind::Split(pieces) => format!("break up the stack of {}", self.holder(pieces)),
            EffectKind::Mark { holder, negated, mark } => {
                let (keeper, mark) =
                    (self.keeper(mark, Some(self.holder(holder))), quoted(&mark.word));
                let keeper =
                    if keeper == Party::You { "yourself".into() } else { keeper.to_string() };
                if *negated {
                    format!("take the mark {mark} from {keeper}")
                } else {
                    format!("mark {keeper} {mark}")
                }
            }
            EffectKind::Set { counter, value } => {
                format!("set {} to {}", self.counter(counter), self.number(value))
            }
            EffectKind::Add { times, amount, to } => match self.names.store(to) {
                Store::Hand => self.add_to_hand(times.as_deref(), amount),
                Store::Variable => {
                    let times =
                        times.as_ref().map_or(String::new(), |it| self.number(it) + " times ");
                    format!("add {times}{} to {}", self.number(amount), self.counter(to))
                }
            },
            EffectKind::Subtract { amount, from } => match self.names.store(from) {
                Store::Hand => format!("give up an unplayed value of {}", self.number(amount)),
                Store::Variable => {
                    format!("take {} from {}", self.number(amount), self.counter(from))
                }
            },
            EffectKind::ThrowAgain => "take another throw".into(),
            EffectKind::ThrowNow => "throw again at once, before playing on".into(),
            EffectKind::Cancel(throws) => match throws.as_ref().map_or(1, |it| it.value) {
                1 => "lose the values of that throw".into(),
                times => format!("lose the values of those {times} throws"),
            },
            EffectKind::ClearHand => "lose all your unplayed values".into(),
            EffectKind::EndTurn => "end your turn".into(),
            EffectKind::GiveHand(taker) => {
                format!("give your unplayed values to {} to play", self.taker(taker))
            }
            EffectKind::GiveTurn(taker) => format!("give the turn to {}", self.taker(taker)),
            EffectKind::Miss { who, turns } => {
                let (player, turns) =
                    (self.player(who.as_ref()), so_many(&self.number(turns), "turn"));
                if player == Party::You {
                    format!("miss {turns}")
                } else {
                    format!("{player} misses {turns}")
                }
            }
            EffectKind::TakeControl(kind) => {
                format!("take control of the {}, from whoever has it", kind.word)
            }
            EffectKind::TakeBack => {
                "put every piece back as it was before the first move of this turn".into()
            }
            EffectKind::Pay { amount, from, to } => {
                let (from, to) = (self.counter(from), self.counter(to));
                match amount {
                    Some(amount) => format!(
                        "pay {} from {from} into {to}, or as much as there is",
                        self.number(amount)
                    ),
                    None => format!("pay the whole of {from} into {to}"),
                }
            }
            EffectKind::Win(scoring) => format!("win the game{}", scored(scoring, "scoring")),
            EffectKind::Lose(scoring) => {
                let loses = if self.rules.seats.sides() > 2 { "drop out of" } else { "lose" };
                format!(
                    "{loses} the game{}",
                    scored(scoring, "and if that ends it, the winner scores")
                )
            }
        }
    }

    fn taker(&self, holder: &Holder) -> String {
        let taker = self.player(Some(holder));
        if taker == Party::EachOpponent { "the next opponent".into() } else { taker.to_string() }
    }

    fn add_to_hand(&self, times: Option<&Expr>, value: &Expr) -> String {
        let value = self.number(value);
        match (times, value.parse::<i32>()) {
            (Some(times), _) => format!(
                "take {}, each worth {value}, to play",
                so_many(&self.number(times), "extra value")
            ),
            (None, Ok(_)) => format!("take an extra {value} to play"),
            (None, Err(_)) => format!("take an extra value to play, equal to {value}"),
        }
    }

    fn shift(&self, shift: &Shift) -> String {
        let steps = |steps| so_many(&self.number(steps), "step");
        match shift {
            Shift::To(place) => self.destination(place),
            Shift::By(Heading::Forward, by) => format!("forward {}", steps(by)),
            Shift::By(Heading::Back, by) => format!("back {}", steps(by)),
            Shift::By(Heading::Onward, by) => format!("{} further the same way", steps(by)),
        }
    }
}
