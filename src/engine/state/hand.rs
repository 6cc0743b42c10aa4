//! The values that a player has yet to play.

use crate::limits;

/// A multiset, kept in rising order with zeros after it, so that equal hands compare equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hand {
    values: [u8; limits::HAND],
    len: u8,
}

impl Hand {
    #[inline]
    pub fn values(&self) -> &[u8] {
        &self.values[..usize::from(self.len)]
    }

    #[inline]
    pub fn len(&self) -> usize {
        usize::from(self.len)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline]
    pub fn distinct(&self) -> impl Iterator<Item = u8> {
        let mut last = 0;
        self.values()
            .iter()
            .copied()
            .filter(move |&value| std::mem::replace(&mut last, value) != value)
    }

    /// Returns false, and drops the value, when the hand is full.
    pub fn add(&mut self, value: u8) -> bool {
        let mut at = self.len();
        if at == limits::HAND {
            return false;
        }
        while at > 0 && self.values[at - 1] > value {
            self.values[at] = self.values[at - 1];
            at -= 1;
        }
        self.values[at] = value;
        self.len += 1;
        true
    }

    /// Does nothing if the value is not in the hand.
    #[inline]
    pub fn remove(&mut self, value: u8) {
        const ONES: u64 = u64::MAX / 255;
        let Some(first) = self.values.first_chunk_mut().filter(|_| self.len <= 8 && value > 0)
        else {
            return self.remove_from_many(value);
        };
        // A short hand is one word, and loses a byte without a branch to mispredict.
        let word = u64::from_le_bytes(*first);
        let differences = word ^ (ONES * u64::from(value));
        let equal = differences.wrapping_sub(ONES) & !differences & ONES << 7;
        let before = ((equal & equal.wrapping_neg()) >> 7).wrapping_sub(1);
        *first = (word & before | word >> 8 & !before).to_le_bytes();
        self.len -= u8::from(equal != 0);
    }

    #[inline(never)]
    fn remove_from_many(&mut self, value: u8) {
        if let Some(at) = self.values().iter().position(|&own| own == value) {
            self.values.copy_within(at + 1.., at);
            self.values[limits::HAND - 1] = 0;
            self.len -= 1;
        }
    }

    #[inline]
    pub fn clear(&mut self) {
        *self = Hand::default();
    }
}

impl FromIterator<u8> for Hand {
    fn from_iter<I: IntoIterator<Item = u8>>(values: I) -> Hand {
        let mut hand = Hand::default();
        for value in values {
            hand.add(value);
        }
        hand
    }
}
