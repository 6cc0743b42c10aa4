//! Walks the lines of an example.

use super::{Part, Walk};
use crate::syntax::ast::*;

impl Walk for ScriptLine {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.kind {
            ScriptLineKind::Players(count) => count.walk(found),
            ScriptLineKind::Reading { .. } => {}
            ScriptLineKind::Given(position) => found.push(Part::Notation(position)),
            ScriptLineKind::Play { seat: _, deeds } => deeds.walk(found),
            ScriptLineKind::Expect(expectation) => expectation.walk(found),
        }
    }
}

impl Walk for Deed {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        match &self.kind {
            DeedKind::Throws(fall) => fall.walk(found),
            DeedKind::Moves(text) => found.push(Part::Notation(text)),
            DeedKind::Passes => {}
        }
    }
}

impl Walk for Expectation {
    fn walk<'a>(&'a self, found: &mut Vec<Part<'a>>) {
        use ExpectationKind::*;
        match &self.kind {
            That(condition) => condition.walk(found),
            Hand(values) => values.walk(found),
            Moves(moves) => found.extend(moves.iter().map(Part::Notation)),
            Legal(text) | At { seat: _, pieces: text } => found.push(Part::Notation(text)),
            Illegal { attempt, because } => {
                found.push(Part::Notation(attempt));
                because.walk(found);
            }
            Plays(count) | Misses { seat: _, turns: count } => count.walk(found),
            Chance { odds: Odds::Chance { ways, all }, condition } => {
                each!(found: ways, all, condition)
            }
            Chance { odds: Odds::Against { against, ways }, condition } => {
                each!(found: against, ways, condition)
            }
            Track { name, player, route } => each!(found: name, player, route),
            Worth { thrown, values } => each!(found: thrown, values),
            SameWorth { thrown, other } => each!(found: thrown, other),
            Result { seat: _, result: Standing::Wins(scoring) } => scoring.walk(found),
            Result { seat: _, result: Standing::Ranks(rank) } => rank.walk(found),
            Result { seat: _, result: Standing::Loses }
            | Turn(_)
            | Next { .. }
            | Draw
            | NoResult => {}
        }
    }
}
