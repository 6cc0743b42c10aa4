//! The phrase book: finds the recipes of `docs/cookbook.md` by the words that rule books use.
//!
//! The page itself is built in, so a recipe, a phrasing or a synonym is added by editing only the page.

mod page;
mod search;
mod terms;

pub use page::Recipe;

use search::Index;
use std::sync::LazyLock;

const PAGE: &str = include_str!("../../docs/cookbook.md");

static INDEX: LazyLock<Index> = LazyLock::new(|| Index::of(PAGE));

pub fn all() -> &'static [Recipe] {
    static ALL: LazyLock<Vec<Recipe>> = LazyLock::new(|| page::recipes(PAGE));
    &ALL
}

/// The few recipes whose words are nearest to those of a sentence, best first. None, if none is near.
pub fn nearest(sentence: &str) -> Vec<&'static Recipe> {
    INDEX.nearest(sentence)
}

/// Whether some recipe is found by this word, other than as a number or a letter.
pub fn knows(word: &str) -> bool {
    word.len() > 2 && word.chars().all(char::is_alphabetic) && INDEX.knows(word)
}

/// Whether the phrase book takes two words for one.
pub fn same(one: &str, other: &str) -> bool {
    INDEX.glossary.terms(one) == INDEX.glossary.terms(other)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::{File, ast::Tree};

    #[test]
    fn every_recipe_has_phrasings_and_statements_that_parse() {
        let recipes = page::recipes(PAGE);
        assert_eq!(recipes.len(), PAGE.lines().filter(|it| it.starts_with("### ")).count());
        for Recipe { title, phrasings, statements, remarks, .. } in recipes {
            assert!(phrasings.len() >= 2, "{title} needs a line `Rule books say: ...; ...`");
            assert!(!statements.is_empty() || !remarks.is_empty(), "{title}");
            assert_eq!(Tree::read(File::new("", statements.join("\n"))).errors, [], "{title}");
        }
    }

    #[test]
    fn every_title_and_phrasing_finds_its_own_recipe() {
        let mut lost = vec![];
        for Recipe { title, phrasings, .. } in page::recipes(PAGE) {
            for words in phrasings.iter().chain([&title]) {
                let found = Vec::from_iter(nearest(words).into_iter().map(|it| &it.title));
                if !found.contains(&&title) {
                    lost.push(format!("{title}: `{words}` finds {found:?}"));
                }
            }
        }
        assert!(lost.is_empty(), "{lost:#?}");
    }
}
