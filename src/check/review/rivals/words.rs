//! One word for another.

use super::{Slips, bytes};
use crate::syntax::ast::{EffectKind, Place};

/// Any phrase of a line may be written for any other of it.
const CONFUSED: &[&[&str]] = &[
    &["own", "enemy", "any"],
    &["when", "unless"],
    &["victim", "piece"],
    &["landing", "passing", "leaving"],
    &["landing on", "passing"],
    &["landing in", "passing", "leaving"],
    &["forbid", "prefer", "optional"],
    &["and", "or"],
    &["win", "lose"],
    &["highest", "lowest"],
    &["clockwise", "anticlockwise"],
    &["clockwise", "counterclockwise"],
    &["mirrored", "turned"],
    &["ahead", "behind"],
    &["forward", "back"],
    &["forward", "backward"],
    &["move piece by", "move piece back by"],
    &["entering", "finishing"],
    &["from in", "to in"],
    &["from is", "to is"],
    &["finish exactly", "finish by passing", "finish by bouncing"],
    &["once", "on leaving start"],
    &["begin on", "begin together on"],
    &["bank throws", "add up throws"],
    &["throw again", "throw now"],
    &["throw again", "end turn", "miss 1 turn"],
    &["give hand", "give turn"],
    &["each die", "total"],
    &["all own", "own", "no own"],
    &["all enemy", "enemy", "no enemy"],
    &["capture one by", "capture by"],
    &["allow split", "allow split once", "allow split in half"],
    &["lowest highest", "highest, lowest"],
    &["highest lowest", "lowest, highest"],
    &["paired", "unpaired"],
    &["rightward", "leftward"],
    &["its point", "any point", "a lower point"],
    &["first free", "last free", "next free", "previous free"],
    &["first turn", "first throw"],
    &["winner starts", "loser starts", "starting in turn"],
    &["at least", "at most", "exactly"],
    &["more than", "fewer than", "at least"],
    &["as", "as not"],
    &["<", "<=", ">"],
    &[">", ">=", "<"],
    &["<=", ">=", "="],
    &["=", "!="],
    &["+", "-"],
];

/// The first phrase may be written for any other. The others are left alone, as they are older
/// words, and a review that was finished with them must stay finished.
const MISTAKEN: &[&[&str]] = &[
    &["must capture", "forbid capturing", "optional capturing"],
    &["must enter", "must enter before moving", "optional entering"],
    &["must enter before moving", "must enter", "optional entering"],
    &["must finish", "optional finishing"],
    &["by landing or passing", "by landing", "by passing"],
    &["by passing or landing", "by landing", "by passing"],
    &["stop at", "forbid passing"],
    &["value is", "throw is"],
    &["pair", "doubles", "triple", "run"],
    &["triple", "doubles", "pair", "run"],
    &["run", "doubles", "pair", "triple"],
];

/// Words that are easily forgotten.
const FORGOTTEN: [&str; 16] = [
    "not",
    "other",
    "instead",
    "afterwards",
    "play on",
    "for each value",
    "sharing pieces",
    "in a row",
    "in order",
    "backward",
    "on different pieces",
    "with whole hand",
    "using whole hand",
    "of game",
    "for the match",
    "for the turn",
];

/// Where else a piece might be sent.
const PLACES: [&str; 3] = ["start", "captured", "from"];

pub fn swap(slips: &mut Slips) {
    for phrases in CONFUSED {
        for phrase in *phrases {
            phrases.iter().filter(|it| *it != phrase).for_each(|new| write_for(slips, phrase, new));
        }
    }
    for phrases in MISTAKEN {
        phrases[1..].iter().for_each(|new| write_for(slips, phrases[0], new));
    }
    FORGOTTEN.iter().for_each(|phrase| write_for(slips, phrase, ""));
    for effect in slips.rule.effects() {
        if let EffectKind::Send { to: Place::Named(place), .. } = &effect.kind {
            PLACES.iter().for_each(|other| slips.put(bytes(&place.span), other));
        }
    }
}

/// At each place where the phrase stands, in turn.
fn write_for(slips: &mut Slips, phrase: &str, new: &str) {
    let runs = slips.words.windows(phrase.split(' ').count());
    let found = runs.filter(|run| run.iter().map(|it| it.word.as_str()).eq(phrase.split(' ')));
    let places: Vec<_> = found.map(|run| run[0].span.start..run[run.len() - 1].span.end).collect();
    places.into_iter().for_each(|bytes| slips.put(bytes, new));
}
