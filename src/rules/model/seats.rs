//! Who plays: seats, the sides that they belong to, and whose pieces they move.

use crate::rules::{Rules, Whose};
use std::ops::RangeInclusive;

#[derive(Clone, Debug, Default)]
pub struct Seats {
    pub count: usize,
    pub least: usize,
    pub most: usize,
    /// For each seat, its side.
    pub side: Vec<usize>,
    /// For each seat, whose pieces it moves: its own, or its side's when they are shared.
    pub owner: Vec<usize>,
    /// For each seat, the one that plays after it.
    pub next: Vec<usize>,
    /// How many sets of pieces there are.
    pub owners: usize,
}

impl Seats {
    /// Everyone plays alone.
    pub fn new(count: usize, allowed: RangeInclusive<usize>) -> Seats {
        Seats {
            count,
            least: *allowed.start(),
            most: *allowed.end(),
            side: (0..count).collect(),
            owner: (0..count).collect(),
            next: (1..count).chain([0]).collect(),
            owners: count,
        }
    }

    pub fn sides(&self) -> usize {
        self.side.iter().max().map_or(0, |last| last + 1)
    }

    /// Whether some side has more than one set of pieces. It need not be the first.
    pub fn has_partners(&self) -> bool {
        self.sides() < self.owners
    }

    /// The side of whoever owns a set of pieces.
    pub fn side_of_owner(&self, owner: usize) -> usize {
        if self.owners == self.count { self.side[owner] } else { owner }
    }

    /// `P2` as 1, if it is one of the first `count`.
    pub fn parse(name: &str, count: usize) -> Option<usize> {
        let number: usize = name.strip_prefix(['P', 'p'])?.parse().ok()?;
        (1..=count).contains(&number).then(|| number - 1)
    }

    pub fn names(count: usize) -> Vec<String> {
        (1..=count).map(|number| format!("P{number}")).collect()
    }
}

impl Rules {
    /// The owners that a word such as `enemy` takes in for an owner, one bit each.
    pub fn owners(&self, whose: Whose, owner: usize) -> u32 {
        let is_friend = |other| self.seats.side_of_owner(other) == self.seats.side_of_owner(owner);
        let is_meant = |&other: &usize| match whose {
            Whose::Own => other == owner,
            Whose::Enemy => !is_friend(other),
            Whose::Partner => other != owner && is_friend(other),
            Whose::Team => is_friend(other),
            Whose::Anyone => true,
        };
        (0..self.seats.owners).filter(is_meant).map(|other| 1 << other).sum()
    }
}
