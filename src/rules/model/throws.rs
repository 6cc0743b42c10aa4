//! Throws: what the table makes of the falls.

use crate::rules::{Manner, Rules};

/// What the table makes of a fall.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Throw {
    pub set: usize,
    pub name: Option<String>,
    /// What it puts in the hand.
    pub values: Vec<u8>,
    /// What the player may choose in their place.
    pub others: Vec<Vec<u8>>,
    pub manner: Manner,
}

impl Throw {
    /// Its values, as in `6,2` or `8 or 4,4`.
    pub fn worth(&self) -> String {
        Vec::from_iter(self.choices().map(|values| Throw::joined(values, ","))).join(" or ")
    }

    pub fn joined(values: &[u8], joiner: &str) -> String {
        if values.is_empty() {
            "0".into()
        } else {
            values.iter().map(u8::to_string).collect::<Vec<_>>().join(joiner)
        }
    }

    /// One, unless the player chooses.
    pub fn choices(&self) -> impl Iterator<Item = &Vec<u8>> {
        [&self.values].into_iter().chain(&self.others)
    }

    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.worth())
    }

    pub fn has_value(&self, value: i32) -> bool {
        self.choices().any(|values| {
            values.iter().any(|&own| i32::from(own) == value) || values.is_empty() && value == 0
        })
    }
}

impl Rules {
    pub fn throw_of(&self, fall: usize) -> Option<&Throw> {
        Some(&self.throws[self.falls[fall].throw?])
    }
}
