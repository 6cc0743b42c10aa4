//! Brings a sentence down to terms: one for all the forms and synonyms of a word.

use crate::syntax::number_words::{TENS, UNITS};
use rustc_hash::FxHashMap;

/// The term for any number, since a recipe's numbers are only examples.
pub const NUMBER: &str = "#";

/// Words that tell no rule from another.
const SMALL_WORDS: &str = "a an the of to is are be been being was were it its s his her their they \
    them he she him you your that this these those there which who whose and or as at in on by for \
    with from into onto upon when if then has have had do does did will shall so i how what such \
    also but get gets replace";

pub struct Glossary {
    /// Each phrase, as stems, with the terms that stand for it.
    phrases: FxHashMap<Vec<String>, Vec<String>>,
    longest: usize,
}

impl Glossary {
    pub fn new(synonyms: &[(&str, Vec<&str>)]) -> Glossary {
        let mut phrases = FxHashMap::default();
        for (word, others) in synonyms {
            let terms = Vec::from_iter(words(word).iter().filter_map(|it| term(it)));
            phrases.extend(others.iter().map(|other| (stems(&words(other)), terms.clone())));
        }
        Glossary { longest: phrases.keys().map(Vec::len).max().unwrap_or(0), phrases }
    }

    /// In the order of the sentence. The longest phrase of the glossary is taken first.
    pub fn terms(&self, sentence: &str) -> Vec<String> {
        let words = words(sentence);
        let (stems, mut terms, mut at) = (stems(&words), vec![], 0);
        while at < words.len() {
            let mut ends = (at + 1..=words.len().min(at + self.longest)).rev();
            let phrase = ends.find_map(|end| Some((end, self.phrases.get(&stems[at..end])?)));
            match phrase {
                Some((_, ours)) => terms.extend_from_slice(ours),
                None => terms.extend(term(&words[at])),
            }
            at = phrase.map_or(at + 1, |(end, _)| end);
        }
        terms.dedup();
        terms
    }
}

/// In lower case, and less the articles, which would part the words of a phrase.
fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase();
    let words = text.split(|c: char| !c.is_alphanumeric());
    words.filter(|it| !matches!(*it, "" | "a" | "an" | "the")).map(String::from).collect()
}

fn stems(words: &[String]) -> Vec<String> {
    words.iter().map(|word| stem(word)).collect()
}

fn term(word: &str) -> Option<String> {
    let stem = stem(word);
    let is_spelled = UNITS.iter().chain(&TENS).any(|it| *it != "one" && self::stem(it) == stem);
    if is_spelled || word.contains(|c: char| c.is_ascii_digit()) {
        return Some(NUMBER.into());
    }
    SMALL_WORDS.split_whitespace().all(|small| small != word).then_some(stem)
}

fn stem(word: &str) -> String {
    let endings = [
        ("ies", "y"),
        ("ied", "y"),
        ("ing", ""),
        ("eed", "eed"),
        ("ed", ""),
        ("ss", "ss"),
        ("s", ""),
    ];
    let cut = |(ending, put): &(&str, &str)| {
        let rest = word.strip_suffix(ending)?;
        (rest.len() > 2 && rest.contains(['a', 'e', 'i', 'o', 'u', 'y']))
            .then(|| format!("{rest}{put}"))
    };
    let mut letters = Vec::from_iter(endings.iter().find_map(cut).unwrap_or(word.into()).chars());
    if letters.len() > 3 {
        letters.pop_if(|last| *last == 'e');
    }
    // `hitting` is `hit`; but `off` is not `of`.
    if matches!(letters[..], [_, _, .., a, b] if a == b) {
        letters.pop();
    }
    String::from_iter(letters)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn forms_and_synonyms_of_a_word_are_one_term() {
        let glossary = Glossary::new(&[("capture", vec!["hit"]), ("finish", vec!["bear off"])]);
        let terms = |sentence| glossary.terms(sentence);
        assert_eq!(terms("Hitting, or bearing off"), terms("captures finished"));
        assert_eq!(terms("the sixes passed"), terms("12 passes"));
        assert_ne!(terms("bear"), terms("finish"));
    }
}
