//! A value of the hand as text: its number, and in brackets whatever tells it from others of that number.

use crate::engine::{Engine, Hand};

impl Engine {
    /// The value that a bare number means.
    fn usual_value(&self, number: u8) -> Option<u8> {
        let alike = self.held_values().filter(|&it| self.codes.number(it) == number);
        alike.min_by_key(|&it| self.codes.value(it).is_divided)
    }

    /// `6`, `1(sig)`, `5(split)`
    pub fn value_text(&self, held: u8) -> String {
        let value = self.codes.value(held);
        if held == value.number || self.usual_value(value.number) == Some(held) {
            return value.number.to_string();
        }
        let words = |held: u8| {
            let value = self.codes.value(held);
            let throw = value.origin.and_then(|fall| self.rules.throw_of(usize::from(fall)));
            let parts = [
                throw.map(|it| it.label().replace(" or ", "/").replace(',', "+")),
                (value.place > 0).then(|| format!("place{}", value.place)),
                value.is_unchosen.then(|| "choice".into()),
                value.is_divided.then(|| "split".into()),
            ];
            format!("{}({}", value.number, Vec::from_iter(parts.into_iter().flatten()).join(","))
        };
        let namesakes = self.held_values().filter(|&it| it < held && words(it) == words(held));
        format!("{}{})", words(held), "'".repeat(namesakes.count()))
    }

    pub fn value_meant(&self, text: &str) -> Option<u8> {
        let number: u8 = text.split('(').next()?.parse().ok()?;
        self.held_values()
            .find(|&it| self.codes.number(it) == number && self.value_text(it) == text)
    }

    /// As a person is told of it: in the order of play, with no more said of each than the others need.
    pub fn hand_words(&self, hand: &Hand) -> Vec<String> {
        let mut held = hand.values().to_vec();
        held.sort_by_key(|&it| (self.codes.value(it).place, self.codes.number(it)));
        let words = |&own: &u8| {
            let value = self.codes.value(own);
            let is_twin = |&it: &u8| it != own && self.codes.number(it) == value.number;
            match value.origin.and_then(|fall| self.rules.throw_of(usize::from(fall))) {
                _ if value.is_unchosen => "a throw that offers a choice".into(),
                Some(throw) if throw.manner.backward => format!("{} backward", value.number),
                _ if value.place == 0 && held.iter().any(is_twin) => self.value_text(own),
                _ => value.number.to_string(),
            }
        };
        held.iter().map(words).collect()
    }
}
