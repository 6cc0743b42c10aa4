//! Proves that a side can never win, from where its pieces can get to.
//!
//! Each part of an end condition is given the least and the most that it could be. What is not
//! understood could be anything, so a side that is called hopeless surely is.

use super::reach::Reach;
use crate::{
    engine::Engine,
    rules::{Ending, Expr, Fact, Fate, Op, Region, Selector, StepId, Zone},
};

/// The least and the most.
type Range = (i32, i32);

const ANY: Range = (i32::MIN, i32::MAX);

/// For each side, whether no ending can ever put it first.
pub fn hopeless_sides(engine: &Engine) -> Vec<bool> {
    let (rules, reach) = (&engine.rules, Reach::of(engine));
    let mut places = vec![vec![]; rules.seats.owners];
    for (id, step) in rules.tracks.steps.iter().enumerate() {
        let is_aside = matches!(step.zone, Zone::Reserve | Zone::Captured);
        if is_aside || reach.as_ref().is_none_or(|it| it.landed[id]) {
            places[step.owner].push(id);
        }
    }
    let could_favour = |ending: &Ending, seat: usize, side: usize| {
        let is_own = rules.seats.side[seat] == side;
        let favours = match ending.result {
            Fate::Win => is_own,
            Fate::Lose => !is_own,
            Fate::End => true,
            Fate::Draw => false,
        };
        favours && Prospects { engine, places: &places, seat }.of(&ending.condition) != (0, 0)
    };
    let could_win = |side| {
        let mut endings = rules.core.endings.iter();
        endings.any(|it| (0..rules.seats.count).any(|seat| could_favour(it, seat, side)))
    };
    (0..rules.seats.sides()).map(|side| !could_win(side)).collect()
}

struct Prospects<'a> {
    engine: &'a Engine,
    /// For each owner, the steps where its pieces might ever stand.
    places: &'a [Vec<StepId>],
    seat: usize,
}

impl Prospects<'_> {
    #[expect(clippy::wildcard_enum_match_arm, reason = "what is not understood could be anything")]
    fn of(&self, expr: &Expr) -> Range {
        let truth = |part: &Expr| {
            let (least, most) = self.of(part);
            (i32::from(least > 0 || most < 0), i32::from((least, most) != (0, 0)))
        };
        match expr {
            Expr::Const(number) => (*number, *number),
            Expr::Fact(Fact::Player) => (self.seat as i32 + 1, self.seat as i32 + 1),
            Expr::Not(inner) => {
                let (least, most) = truth(inner);
                (1 - most, 1 - least)
            }
            Expr::And(all) => all.iter().map(truth).fold((1, 1), |a, b| (a.0 & b.0, a.1 & b.1)),
            Expr::Or(all) => all.iter().map(truth).fold((0, 0), |a, b| (a.0 | b.0, a.1 | b.1)),
            Expr::Binary(op, sides) => combined(*op, self.of(&sides[0]), self.of(&sides[1])),
            Expr::Count(selector) => self.count(selector),
            _ => ANY,
        }
    }

    fn count(&self, selector: &Selector) -> Range {
        let rules = &self.engine.rules;
        let meant = rules.owners(selector.whose, rules.seats.owner[self.seat]);
        let may_take = |&step: &StepId| {
            selector.regions.iter().all(|(region, inside)| {
                !matches!(region, Region::Fixed(steps) if steps[step] != *inside)
            })
        };
        let owners = (0..rules.seats.owners).filter(|&owner| {
            meant & 1 << owner != 0
                && selector.only.is_none_or(|only| only == owner)
                && self.places[owner].iter().any(may_take)
        });
        let most: usize = owners.map(|owner| self.engine.piece_ranges[owner].len()).sum();
        (0, most as i32)
    }
}

fn combined(op: Op, left: Range, right: Range) -> Range {
    match op {
        Op::Add => (op.apply(left.0, right.0), op.apply(left.1, right.1)),
        Op::Subtract => (op.apply(left.0, right.1), op.apply(left.1, right.0)),
        Op::Less => (op.apply(left.1, right.0), op.apply(left.0, right.1)),
        Op::Equal => (
            i32::from(left.0 == left.1 && left == right),
            i32::from(left.0 <= right.1 && right.0 <= left.1),
        ),
        Op::Multiply | Op::Divide | Op::Remainder => ANY,
    }
}
