//! The statements about which moves there are.

use super::{
    parties::Party,
    throws::throws,
    wording::{Wording, quoted, so_many},
};
use crate::{
    rules::resolve::{Quantity, Time},
    syntax::{
        ast::{
            Action, Allow, Choose, Cost, Expr, Finish, Guard, Handling, Leap, Leaps, Naming, Place,
            Point, Splitting, ThrowName, Toll, Using, Way,
        },
        built_in::QuantityWord,
        list,
    },
};

impl Wording<'_> {
    pub fn forbid(&self, moves: &Expr, guard: &Guard) -> String {
        match &guard.unless {
            _ if !self.is_any_move(moves) || guard.when.is_some() => {
                format!("a move is not allowed if {}", self.which_moves(moves, guard))
            }
            Some(unless) => {
                format!("a move is allowed only if {}", about_it(&self.truth(unless, true)))
            }
            None => "no move is allowed".into(),
        }
    }

    pub fn optional(&self, moves: &Expr, guard: &Guard) -> String {
        if self.is_any_move(moves) && guard.is_empty() {
            return "you may always pass, and lose your unplayed values".into();
        }
        format!(
            "a move is optional if {}. With only optional moves you may pass, and lose your unplayed values",
            self.which_moves(moves, guard)
        )
    }

    fn is_any_move(&self, moves: &Expr) -> bool {
        let meaning = moves.name().and_then(|name| self.names.quantity(name));
        matches!(meaning, Some(Quantity::BuiltIn(QuantityWord::Move)))
    }

    /// The condition and guard of a `forbid` or `optional`, about a move that has just been named.
    fn which_moves(&self, moves: &Expr, guard: &Guard) -> String {
        let tests = [Some(moves).filter(|_| !self.is_any_move(moves)), guard.when.as_deref()];
        let mut clause = match tests {
            [Some(first), Some(second)] => {
                format!("{} and {}", self.bracketed(first, true), self.bracketed(second, true))
            }
            [Some(only), None] | [None, Some(only)] => self.truth(only, true),
            [None, None] => "it is legal".into(),
        };
        clause.extend(guard.unless.as_ref().map(|it| format!(", unless {}", self.truth(it, true))));
        about_it(&clause)
    }

    pub fn enter(&self, only: Option<&[ThrowName]>, at: Option<&Place>) -> String {
        let only = only.map(|some| format!("comes in only with a throw of {}", throws(some)));
        let place =
            at.map(|place| format!("spends the whole value to go {}", self.destination(place)));
        format!("a piece in reserve {}", list(only.into_iter().chain(place), "and"))
    }

    pub fn allow(&self, allow: &Allow) -> String {
        let way = match &allow.way {
            Way::By { back, distance } => {
                let (way, least) =
                    (if *back { "back" } else { "forward" }, self.number(&distance.least));
                let steps = match &distance.most {
                    Some(most) => {
                        format!("any number of steps from {least} to {}", self.number(most))
                    }
                    None => so_many(&least, "step"),
                };
                format!("spend a value to move a piece {way} {steps}")
            }
            Way::To(place) => {
                format!("spend a value to move a piece straight {}", self.destination(place))
            }
            Way::Split(Splitting::InHalf) => {
                "move a piece by exactly half of a value, and keep the other half to play whole,"
                    .into()
            }
            Way::Split(Splitting::Once) => {
                "move a piece by part of a value, and keep the rest to play whole,".into()
            }
            Way::Split(Splitting::Freely) => {
                "move a piece by part of a value, and keep the rest to play,".into()
            }
            Way::Together(by) => {
                let far = by.as_ref().map_or(String::new(), |it| {
                    format!(" by {}", so_many(&self.number(it), "step"))
                });
                let price = if allow.using.is_none() { " for one value," } else { "" };
                format!("move several of your pieces from one space together{far},{price}")
            }
            Way::Back => "move a piece backward by a value".into(),
        };
        let way = match &allow.using {
            None => way,
            Some(Using::Values(count)) => format!(
                "{}, using up {} in all,",
                way.trim_end_matches(','),
                so_many(&count.value.to_string(), "equal value")
            ),
            Some(Using::WholeHand) => format!(
                "{}, using up all that you have thrown (none of it may have been played, and the highest counts as the value played),",
                way.trim_end_matches(',')
            ),
        };
        let way = if allow.guard.when.is_some() { &way } else { way.trim_end_matches(',') };
        match allow.instead {
            Some(_) => format!("in place of the ordinary move, you {way}"),
            None => format!("you may also {way}"),
        }
    }

    pub fn leaps(&self, said: &Leaps) -> String {
        let leap =
            |it: &Leap| format!("from {} {}", self.region(&it.from), self.destination(&it.to));
        let with = said
            .throws
            .as_ref()
            .map_or("any value".into(), |it| format!("a throw of {}", throws(it)));
        let leaps = Vec::from_iter(said.leaps.iter().map(leap)).join("; ");
        format!(
            "in place of the ordinary move, {with} takes a piece straight to another place{}: {leaps}",
            self.guard(&said.guard)
        )
    }

    pub fn toll(&self, toll: &Toll) -> String {
        let guard = Some(self.guard(&toll.guard)).filter(|it| !it.is_empty());
        format!(
            "a piece {} cannot move until you have paid {} of {} for it, each in place of a move{}",
            self.on(&toll.region),
            so_many(&self.at(Time::Setup).number(&toll.count), "throw"),
            throws(&toll.throws),
            guard.map_or(String::new(), |guard| format!(". This holds{guard}"))
        )
    }

    pub fn naming(&self, naming: &Naming) -> String {
        let deed = match naming.handling {
            Handling::Unpile => "take one of your pieces down from its pile, leaving it",
            Handling::Pile => "pile up one of your pieces where it stands,",
            Handling::BearOff => "bear off one of your pieces that is in no pile and stands",
        };
        let point = match naming.point {
            Point::Its => "the step of your track whose number is that value",
            Point::Lower => "a step of your track whose number is lower than that value",
            Point::Any => "any space",
        };
        format!(
            "in place of a move, you may spend a value to {deed} on {point}{}",
            self.guard(&naming.guard)
        )
    }

    pub fn action(&self, action: &Action) -> String {
        let how = match action.cost {
            Cost::Value => "in place of a move, you may spend a value on",
            Cost::BeforeThrowing => "before a throw, you may take",
            Cost::Free => "while you have values to play, you may, at no cost, take",
        };
        let (with, wording) = match action.of_piece {
            true => (" with one of your pieces", Wording { here: "its space", ..*self }),
            false => ("", *self),
        };
        let text = format!(
            "{how} the action {}{with}{}. To do so, {}",
            quoted(&action.name.word),
            wording.guard(&action.guard),
            wording.effects(&action.effects, Party::MovingPiece)
        );
        text.replace("the moving piece", "that piece")
    }
}

fn about_it(clause: &str) -> String {
    clause.strip_prefix("the move ").map_or(clause.into(), |does| format!("it {does}"))
}

pub fn choose(choose: &Choose) -> String {
    let tracks = list(choose.tracks.iter().map(|name| quoted(&name.word)), "or");
    match choose.once {
        true => format!(
            "when a piece first sets out, choose its track: {tracks}. It keeps to that track for the whole game"
        ),
        false => format!("each time that a piece leaves the start, choose its track: {tracks}"),
    }
}

pub fn finish(way: Finish) -> &'static str {
    match way {
        Finish::ByPassing => {
            "a piece finishes when it reaches or passes the end of its track; the throw need not be exact"
        }
        Finish::ByBouncing => {
            "a piece finishes by an exact value; with a larger one, it goes to the end and counts the rest backward"
        }
        Finish::Exactly => "a piece finishes only by an exact value; it cannot play a larger one",
    }
}
