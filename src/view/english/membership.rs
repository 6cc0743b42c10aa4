//! `X is Y` and `X in (Y, Z)`, as clauses.

use super::{
    conditions::the_move,
    parties::Party,
    wording::{Wording, as_written, is, quoted},
};
use crate::{
    rules::resolve::{Question, Trait},
    syntax::{
        ast::{Expr, Name, Region, RegionKind, Run},
        built_in::SpotWord,
        list,
    },
};
use std::mem::discriminant;

impl Wording<'_> {
    pub fn membership(&self, subject: &Expr, region: &Region, holds: bool) -> String {
        let items = region.items();
        let asked = |item| self.names.question(subject, item);
        let apart = || {
            let each = items.iter().map(|item| self.membership(subject, item, holds));
            list(each, if holds { "or" } else { "and" })
        };
        if !items.iter().all(|item| is_alike(asked(item), asked(&items[0]))) {
            return apart();
        }
        let word = |item: &Region| item.span.one_line();
        let words = list(items.iter().map(word), "or");
        let names = list(items.iter().map(|item| quoted(&word(item))), "or");
        let marked = |variable, party| match items[0].name().filter(|_| items.len() == 1) {
            Some(mark) => self.marked(mark, variable, Some(party), holds),
            None => apart(),
        };
        match asked(&items[0]) {
            Question::Option { .. } | Question::NoSuchOption(_) => {
                format!("the choice for {} {} {names}", quoted(&subject.span.one_line()), is(holds))
            }
            Question::Throw => format!("the throw {} {words}", is(holds)),
            Question::Origin => format!(
                "the value played {} from a throw of {words}",
                if holds { "comes" } else { "does not come" }
            ),
            Question::Thrower => {
                format!("you are{} the one who threw", if holds { "" } else { " not" })
            }
            Question::PlayerMarked(variable) => marked(variable, Party::You),
            Question::Seat(_) | Question::NoSuchPlayer => {
                format!("you are{} {words}", if holds { "" } else { " not" })
            }
            Question::Spot(spot, Trait::Marked(variable)) => marked(variable, self.spot(spot)),
            Question::Spot(spot, Trait::Kind(_)) => {
                format!("{} {} of the kind {names}", self.spot(spot), is(holds))
            }
            Question::Spot(spot, Trait::Place) => match spot {
                SpotWord::Piece | SpotWord::Victim | SpotWord::It => {
                    format!("{} {} {}", self.spot(spot), is(holds), self.standing(region))
                }
                SpotWord::From => the_move("starts", "start", holds, &self.on(region)),
                SpotWord::To => the_move("ends", "end", holds, &self.on(region)),
                SpotWord::Here => format!("{} {} {}", self.here, is(holds), self.region(region)),
            },
            Question::Number => {
                let numbers = list(items.iter().map(|item| self.numbers(item)), "or");
                format!("{} {} {numbers}", self.number(subject), is(holds))
            }
        }
    }

    /// An item that was read as spaces, and stands for numbers.
    fn numbers(&self, item: &Region) -> String {
        let range = |least: String, most: Option<String>| {
            most.map_or(least.clone(), |most| format!("from {least} to {most}"))
        };
        let named = |least: &Name, most: Option<&Name>| {
            range(self.named_number(least), most.map(|it| self.named_number(it)))
        };
        match &item.kind {
            RegionKind::Named(only) => named(only, None),
            RegionKind::Run(Run::Leg(leg)) => named(&leg.first, Some(leg.last())),
            RegionKind::Run(Run::Every(every)) => named(&every.from, every.to.as_ref()),
            RegionKind::Steps(ranges) => {
                let each = ranges.iter().map(|it| {
                    range(self.number(&it.least), it.most.as_ref().map(|it| self.number(it)))
                });
                list(each, "or")
            }
            RegionKind::List(_) | RegionKind::TheirSteps(..) => as_written(&item.span),
        }
    }
}

/// Whether two items of a list can share one clause.
fn is_alike(a: Question, b: Question) -> bool {
    if let (Question::Spot(_, a), Question::Spot(_, b)) = (a, b) {
        return discriminant(&a) == discriminant(&b);
    }
    discriminant(&a) == discriminant(&b)
}
