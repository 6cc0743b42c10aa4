//! Ranks recipes by the terms that they share with a sentence. A term weighs more, the fewer have it.

use super::{
    page::{self, Recipe},
    terms::{Glossary, NUMBER},
};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

const MOST_FOUND: usize = 3;
/// Of a long sentence, only so many terms are looked up.
const MOST_TERMS: usize = 200;
/// Scores run from 0 to 1. Below this, a recipe has only stray words in common with the sentence.
const LEAST_SCORE: f64 = 0.34;
/// How near to the best score another must be.
const LEAST_SHARE: f64 = 0.8;
/// A word that no recipe has may be only the author's name for something, so it is not the heaviest.
const UNKNOWN_WEIGHT: f64 = 2.5;
/// Of two terms that stand together, as a share of their own weights.
const PAIR_SHARE: f64 = 0.15;
/// A line that begins with `link` most likely wants a recipe that has one.
const SAME_OPENING_GAIN: f64 = 1.12;

/// Terms, and pairs of neighbours. They are in order, so that sums are the same everywhere.
type Bag = BTreeSet<(String, Option<String>)>;

pub struct Index {
    pub glossary: Glossary,
    entries: Vec<Entry>,
    weights: FxHashMap<String, f64>,
}

struct Entry {
    recipe: Recipe,
    /// Its title, and each phrasing and statement.
    ways: Vec<Bag>,
    all: Bag,
}

impl Index {
    pub fn of(page: &str) -> Index {
        let glossary = Glossary::new(&page::synonyms(page));
        let recipes = page::recipes(page);
        let statements = Vec::from_iter(recipes.iter().flat_map(|it| it.statements.clone()));
        let entry = |recipe: Recipe| {
            // A statement that several recipes have only sets the scene.
            let is_telling = |own: &&String| {
                recipe.statements.len() == 1
                    || statements.iter().filter(|it| it == own).count() == 1
            };
            let texts = recipe.statements.iter().filter(is_telling).chain(&recipe.phrasings);
            let texts = texts.chain([&recipe.title]);
            let ways = Vec::from_iter(texts.map(|text| bag(&glossary.terms(text))));
            Entry { all: ways.iter().flatten().cloned().collect(), ways, recipe }
        };
        let entries = Vec::from_iter(recipes.into_iter().map(entry));
        let mut weights = FxHashMap::default();
        for (term, _) in entries.iter().flat_map(|it| &it.all).filter(|it| it.1.is_none()) {
            *weights.entry(term.clone()).or_insert(0.0) += 1.0;
        }
        let count = entries.len() as f64;
        weights.values_mut().for_each(|uses: &mut f64| *uses = (1.0 + count / *uses).ln());
        Index { glossary, entries, weights }
    }

    pub fn knows(&self, word: &str) -> bool {
        self.glossary
            .terms(word)
            .iter()
            .any(|term| term != NUMBER && self.weights.contains_key(term))
    }

    pub fn nearest(&self, sentence: &str) -> Vec<&Recipe> {
        let terms = self.glossary.terms(sentence);
        let asked = bag(&terms[..terms.len().min(MOST_TERMS)]);
        // A sentence about something else may still have a word or two of ours.
        if 2 * terms.iter().filter(|it| self.weights.contains_key(*it)).count() <= terms.len() {
            return vec![];
        }
        let scored = self.entries.iter().map(|entry| {
            let gain = if entry.recipe.begins_like(sentence) { SAME_OPENING_GAIN } else { 1.0 };
            (gain * self.score(&asked, entry), &entry.recipe)
        });
        let mut scored = Vec::from_iter(scored.filter(|(score, _)| *score >= LEAST_SCORE));
        scored.sort_by(|a, b| b.0.total_cmp(&a.0));
        let least = scored.first().map_or(0.0, |best| best.0 * LEAST_SHARE);
        scored.into_iter().filter(|it| it.0 >= least).take(MOST_FOUND).map(|it| it.1).collect()
    }

    /// Half for the one way of putting it that is most alike, and half for how much of the sentence
    /// the recipe has anywhere.
    fn score(&self, asked: &Bag, entry: &Entry) -> f64 {
        let whole = self.weight(asked.iter());
        let likeness = |way: &Bag| {
            2.0 * self.weight(asked.intersection(way)) / (whole + self.weight(way.iter()))
        };
        let best = entry.ways.iter().map(likeness).fold(0.0, f64::max);
        (best + self.weight(asked.intersection(&entry.all)) / whole) / 2.0
    }

    fn weight<'a>(&self, items: impl Iterator<Item = &'a (String, Option<String>)>) -> f64 {
        let of = |term: &String| self.weights.get(term).copied().unwrap_or(UNKNOWN_WEIGHT);
        let item = |(term, next): &(String, Option<String>)| {
            next.as_ref().map_or(of(term), |next| PAIR_SHARE * (of(term) + of(next)))
        };
        items.map(item).sum()
    }
}

fn bag(terms: &[String]) -> Bag {
    let pairs = terms.windows(2).map(|pair| (pair[0].clone(), Some(pair[1].clone())));
    terms.iter().map(|term| (term.clone(), None)).chain(pairs).collect()
}
