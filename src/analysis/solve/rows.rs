//! A set of equally long rows of numbers, which numbers them and spends little besides.

use rustc_hash::FxHasher;
use std::{
    hash::{Hash, Hasher},
    hint::black_box,
};

const EMPTY: u32 = u32::MAX;

pub struct Rows<T> {
    width: usize,
    len: usize,
    words: Vec<T>,
    /// An open-addressed table of row numbers, at most half full.
    slots: Vec<u32>,
    latest: u32,
}

impl<T: Copy + Eq + Hash> Rows<T> {
    pub fn new(width: usize) -> Rows<T> {
        Rows { width, len: 0, words: vec![], slots: vec![EMPTY; 16], latest: EMPTY }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    /// Counts the table at the size that it will next grow to.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.words[..]) + 4 * self.len * size_of::<u32>()
    }

    #[inline]
    pub fn get(&self, number: u32) -> &[T] {
        &self.words[number as usize * self.width..][..self.width]
    }

    #[inline]
    fn is(&self, number: u32, row: &[T]) -> bool {
        self.get(number).iter().zip(row).all(|(a, b)| a == b)
    }

    #[inline]
    fn first_slot(&self, row: &[T]) -> usize {
        let mut hasher = FxHasher::default();
        row.iter().for_each(|word| word.hash(&mut hasher));
        hasher.finish() as usize & (self.slots.len() - 1)
    }

    /// The slot that holds a row, or else where it would go.
    #[inline]
    fn slot(&self, row: &[T]) -> usize {
        let mut slot = self.first_slot(row);
        while self.slots[slot] != EMPTY && !self.is(self.slots[slot], row) {
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        slot
    }

    pub fn find(&self, row: &[T]) -> Option<u32> {
        Some(self.slots[self.slot(row)]).filter(|&number| number != EMPTY)
    }

    /// The number of a row, which is added if it is new. It is quickest for the same row as last time.
    #[inline]
    pub fn add(&mut self, row: &[T]) -> u32 {
        if self.latest == EMPTY || !self.is(self.latest, row) {
            self.latest = self.insert(row);
        }
        self.latest
    }

    /// Appends the number of each of some rows, which lie end to end.
    pub fn add_all(&mut self, rows: &[T], numbers: &mut Vec<u32>) {
        // In a large table each row waits twice for memory. Touched beforehand, they all wait at once.
        let first = numbers.len();
        numbers.extend(rows.chunks_exact(self.width).map(|row| self.slots[self.first_slot(row)]));
        for &number in &numbers[first..] {
            black_box(self.words.get((number as usize).wrapping_mul(self.width)).copied());
        }
        for (number, row) in numbers[first..].iter_mut().zip(rows.chunks_exact(self.width)) {
            *number = self.insert(row);
        }
    }

    #[inline]
    fn insert(&mut self, row: &[T]) -> u32 {
        let slot = self.slot(row);
        if self.slots[slot] != EMPTY {
            return self.slots[slot];
        }
        self.slots[slot] = self.len as u32;
        self.words.extend(row);
        self.len += 1;
        if 2 * self.len > self.slots.len() {
            self.grow();
        }
        self.len as u32 - 1
    }

    fn grow(&mut self) {
        self.slots = vec![EMPTY; 2 * self.slots.len()];
        for number in 0..self.len as u32 {
            let mut slot = self.first_slot(self.get(number));
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = number;
        }
    }
}
