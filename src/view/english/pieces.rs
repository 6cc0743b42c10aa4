//! Phrases for pieces.

use super::wording::{Wording, quoted};
use crate::{
    rules::{
        Effect, Place,
        resolve::{Area, Noun},
    },
    syntax::{
        ast::{Crowd, Extreme, Filter, FilterKind, Quantifier, Selector, Walk, Whereabouts, Whose},
        built_in::RegionWord,
        list, plural,
    },
};

/// How many of some pieces are as a selector says.
pub enum Amount {
    All,
    NotAll,
    AtLeastOne,
    None,
    /// "fewer than", 3
    Compared(&'static str, i32),
}

impl Wording<'_> {
    /// "your men", "your opponent's other pieces"
    fn owned(&self, selector: &Selector) -> String {
        let seats = &self.rules.seats;
        let whose = match selector.whose {
            Some(Whose::Own) => "your",
            Some(Whose::Partner) => "your partner's",
            Some(Whose::Team) => "your side's",
            Some(Whose::Enemy) if seats.sides() == 2 && seats.count == 2 => "your opponent's",
            Some(Whose::Enemy) => "your opponents'",
            None => "the",
        };
        let (other, noun) = (if selector.other.is_some() { "other " } else { "" }, &selector.noun);
        let noun = match self.names.noun(noun) {
            // The author's own plural is better than a guess.
            Some(Noun::Kind(kind)) if kind.len() > noun.word.len() => kind,
            Some(Noun::AnyPiece) => "piece",
            Some(Noun::Kind(_)) | None => &noun.word,
        };
        format!("{whose} {other}{}", plural(noun))
    }

    /// "your men that are in reserve"
    pub fn pieces(&self, selector: &Selector) -> String {
        let mut phrase = self.owned(selector);
        let tests = self.tests(selector, true);
        if !tests.is_empty() {
            phrase += &format!(" that {}", list(tests, "and"));
        }
        // Of several, the last counts.
        let pick = selector.filters.iter().rev().find_map(|filter| {
            let FilterKind::With(end, score) = &filter.kind else { return None };
            Some(format!(" (the one for which {} is {})", self.number(score), extreme(*end)))
        });
        match pick.or(selector.says(Quantifier::One).map(|_| String::new())) {
            Some(which) => format!("one of {phrase}{which}"),
            None => phrase,
        }
    }

    /// "at least 2 of your men are in reserve"
    pub fn how_many(&self, amount: Amount, selector: &Selector) -> String {
        let (words, is_plural) = match amount {
            Amount::All => ("all".into(), true),
            Amount::NotAll => ("not all".into(), true),
            Amount::AtLeastOne => ("at least one".into(), false),
            Amount::None => ("none".into(), false),
            Amount::Compared(relation, number) => (format!("{relation} {number}"), number != 1),
        };
        let mut tests = self.tests(selector, is_plural);
        let asks = |place| {
            let mut names = selector.filters.names();
            names.any(|it| matches!(self.names.area(it), Some(Area::BuiltIn(it)) if it == place))
        };
        let is_of_all = matches!(amount, Amount::All | Amount::NotAll);
        let in_play = match asks(RegionWord::Finished) {
            _ if !is_of_all || tests.is_empty() || asks(RegionWord::Captured) => "",
            false => " still in play",
            true if self.takes_for_good() => " that are still uncaptured",
            true => "",
        };
        if tests.is_empty() {
            let state = if self.is_nobodys(selector) { "in play" } else { "still uncaptured" };
            tests.push(format!("{} {state}", if is_plural { "are" } else { "is" }));
        }
        format!("{words} of {}{in_play} {}", self.owned(selector), list(tests, "and"))
    }

    fn is_nobodys(&self, selector: &Selector) -> bool {
        let kind = self.names.kind(&selector.noun);
        self.rules.kinds.iter().any(|it| it.is_neutral && Some(it.name.as_str()) == kind)
    }

    fn takes_for_good(&self) -> bool {
        self.rules.core.effects().any(|effect| matches!(effect, Effect::Send(_, Place::Captured)))
    }

    /// "2 or more of your opponent's men"
    pub fn crowd(&self, crowd: &Crowd) -> String {
        let pieces = self.pieces(&crowd.pieces)
            + if crowd.of_one_player { ", all of one player" } else { "" };
        match crowd.least.as_ref().map_or(1, |least| least.value) {
            1 => format!("any of {}", pieces.trim_start_matches("one of ")),
            least => format!("{least} or more of {pieces}"),
        }
    }

    /// What each filter asks of the pieces, beginning with its verb.
    fn tests(&self, selector: &Selector, is_plural: bool) -> Vec<String> {
        let (are, have, meet) =
            if is_plural { ("are", "have", "meet") } else { ("is", "has", "meets") };
        let track = if is_plural { "their own track" } else { "its own track" };
        let (counted, is_own) = (Wording { track, ..*self }, selector.whose == Some(Whose::Own));
        let along = |how| format!("{how} along {track} than the moving piece is along yours");
        let test = |filter: &Filter| {
            let not = if filter.negated { " not" } else { "" };
            let place = match &filter.kind {
                FilterKind::With(..) => return None,
                FilterKind::Where(test) => {
                    return Some(format!("{meet} the test that {}", self.bracketed(test, true)));
                }
                FilterKind::Is(_, name)
                    if !matches!(self.names.area(name), Some(Area::BuiltIn(_))) =>
                {
                    counted.standing(&name.clone().into())
                }
                FilterKind::Is(Whereabouts::Finished, _) => {
                    return Some(format!("{have}{not} finished"));
                }
                FilterKind::Is(Whereabouts::Captured, _) => {
                    return Some(format!("{have}{not} been captured"));
                }
                FilterKind::Is(Whereabouts::Here, _) => format!("already on {}", self.here),
                FilterKind::Is(Whereabouts::Passed, _) => {
                    "on a space that the move passes over".into()
                }
                FilterKind::Marked(mark) => format!("marked {}", quoted(&mark.word)),
                FilterKind::Behind if is_own => "behind the moving piece".into(),
                FilterKind::Ahead if is_own => "ahead of the moving piece".into(),
                FilterKind::Behind => along("less far"),
                FilterKind::Ahead => along("further"),
                FilterKind::Carried => "being carried".into(),
                FilterKind::In(region) => counted.standing(region),
            };
            Some(format!("{are}{not} {place}"))
        };
        selector.filters.iter().filter_map(test).collect()
    }
}

pub fn extreme(extreme: Extreme) -> &'static str {
    match extreme {
        Extreme::Highest => "highest",
        Extreme::Lowest => "lowest",
    }
}
