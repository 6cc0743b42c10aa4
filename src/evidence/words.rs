//! The words of a text, interned and indexed so that a search never reads the whole book.

use super::clauses::ClauseReader;
use super::fold::{ILLEGIBLE, fold_into};
use super::scan::Scanner;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::ops::Range;

/// Kept small, since a book has millions.
#[derive(Debug)]
struct Word {
    start: u32,
    end: u32,
    term: u32,
    clause: u32,
}

/// A key, and the indices of the words that have it, in order.
#[derive(Debug)]
struct Term {
    key: Box<str>,
    places: Vec<u32>,
}

/// Words are known by their index.
#[derive(Debug, Default)]
pub struct Words {
    words: Vec<Word>,
    terms: Vec<Term>,
    term_by_key: FxHashMap<Box<str>, u32>,
    labels: Vec<u32>,
    illegible: Vec<u32>,
    key_lengths: BTreeSet<usize>,
}

impl Words {
    /// Reads the words in `bytes` of the text, as far as its first 4 GB.
    pub fn read(text: &str, bytes: Range<usize>) -> Self {
        let part = &text[bytes.clone()];
        let mut words = Self::default();
        let mut scanner = Scanner::new(part);
        let mut clauses = ClauseReader::default();
        let mut clause = 0;
        let mut key = String::new();
        while let Some(word) = scanner.next() {
            let Ok(end) = u32::try_from(bytes.start + word.end) else { break };
            key.clear();
            fold_into(&part[word.clone()], &mut key);
            if key.is_empty() {
                continue;
            }
            let role = clauses.read(scanner.gap(), &key, &part[word.end..]);
            clause += u32::from(role.opens_clause);
            let index = words.words.len() as u32;
            if role.is_label {
                words.labels.push(index);
            }
            if !key.is_ascii() && key.contains(ILLEGIBLE) {
                words.illegible.push(index);
            }
            let term = words.intern(&key);
            words.terms[term as usize].places.push(index);
            words.words.push(Word { start: end - word.len() as u32, end, term, clause });
        }
        words
    }

    fn intern(&mut self, key: &str) -> u32 {
        if let Some(&term) = self.term_by_key.get(key) {
            return term;
        }
        let term = self.terms.len() as u32;
        self.terms.push(Term { key: key.into(), places: Vec::new() });
        self.term_by_key.insert(key.into(), term);
        self.key_lengths.insert(key.len());
        term
    }

    pub fn len(&self) -> usize {
        self.words.len()
    }

    /// Each length that a key has, as far as `limit`.
    pub fn key_lengths(&self, limit: usize) -> impl Iterator<Item = usize> {
        self.key_lengths.range(..=limit).copied()
    }

    /// Each key that occurs, once.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().map(|term| &*term.key)
    }

    pub fn key(&self, index: usize) -> &str {
        &self.terms[self.words[index].term as usize].key
    }

    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.words[index].start as usize..self.words[index].end as usize
    }

    /// Whether the word numbers a section, or an item of a list.
    pub fn is_label(&self, index: usize) -> bool {
        self.labels.binary_search(&(index as u32)).is_ok()
    }

    pub fn clause(&self, index: usize) -> usize {
        self.words[index].clause as usize
    }

    /// How many clauses a range touches. It must not be empty.
    pub fn clauses_in(&self, range: &Range<usize>) -> usize {
        self.clause(range.end - 1) - self.clause(range.start) + 1
    }

    /// The index just past `count` clauses, the first being the one that holds this word.
    pub fn end_of_clauses(&self, index: usize, count: usize) -> usize {
        let limit = self.clause(index).saturating_add(count);
        self.words.partition_point(|word| (word.clause as usize) < limit)
    }

    /// The words that lie wholly or partly in these bytes.
    pub fn touching(&self, bytes: &Range<usize>) -> Range<usize> {
        self.words.partition_point(|word| word.end as usize <= bytes.start)
            ..self.words.partition_point(|word| (word.start as usize) < bytes.end)
    }

    /// The indices in `range` of the words that have this key.
    pub fn places(&self, key: &str, range: &Range<usize>) -> &[u32] {
        let Some(&term) = self.term_by_key.get(key) else { return &[] };
        within(&self.terms[term as usize].places, range)
    }

    /// Those of the words that have illegible letters.
    pub fn illegible(&self, range: &Range<usize>) -> &[u32] {
        within(&self.illegible, range)
    }
}

fn within<'a>(places: &'a [u32], range: &Range<usize>) -> &'a [u32] {
    let places = &places[places.partition_point(|&place| (place as usize) < range.start)..];
    &places[..places.partition_point(|&place| (place as usize) < range.end)]
}
