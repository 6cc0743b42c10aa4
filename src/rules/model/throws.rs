//! Throws: what the table makes of the falls.

use crate::rules::Rules;

/// What the table makes of a fall.
#[derive(Clone, Debug, PartialEq)]
pub struct Throw {
    pub set: usize,
    pub name: Option<String>,
    /// What it puts in the hand.
    pub values: Vec<u8>,
}

impl Throw {
    /// Its values, as in `6,2`.
    pub fn worth(&self) -> String {
        if self.values.is_empty() {
            "0".into()
        } else {
            self.values.iter().map(u8::to_string).collect::<Vec<_>>().join(",")
        }
    }

    pub fn label(&self) -> String {
        self.name.clone().unwrap_or_else(|| self.worth())
    }

    pub fn has_value(&self, value: i32) -> bool {
        self.values.iter().any(|&own| i32::from(own) == value)
            || self.values.is_empty() && value == 0
    }
}

impl Rules {
    pub fn throw_of(&self, fall: usize) -> Option<&Throw> {
        Some(&self.throws[self.falls[fall].throw?])
    }
}
