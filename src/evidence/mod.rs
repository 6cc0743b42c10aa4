//! Reads source texts, finds passages in them, and reads their numbers.
//!
//! A [`Text`] is a file that the reader supplies. A [`Selector`] picks out its [`Witness`], the
//! part that a game cites. A [`Locator`] finds a [`Passage`] of the witness. Every byte range is
//! an offset into [`Text::as_str`].
//!
//! | To | Call |
//! |---|---|
//! | wrap a decoded file | [`Text::new`] |
//! | ask whether it is the source that a game declares | [`Text::holds`] |
//! | get the witness, also from a file that the reader named | [`Text::witness`] |
//! | tell whether two matches differ | [`Witness::has_same_words`] |
//! | describe a text, to start a game from it | [`Text::records`], [`Text::citation`] |
//! | find a passage, or learn why not | [`Witness::find`], [`LocateError`] |
//! | measure and compare passages | [`Passage::word_count`], [`Passage::overlaps`] |
//! | learn whether a passage's language can be read | [`Witness::language_of`] |
//! | read a passage's numbers | [`Witness::numbers`] |
//! | read the words around a number | [`Witness::setting`], [`Witness::has_word`] |
//! | find the words that are easily misread | [`Witness::telling_words`] |
//! | list what nothing cites | [`Witness::uncited`] |
//! | cut the witness up for display | [`Witness::segments`] |
//! | cite what a reader has selected | [`Witness::passage_at`], [`Witness::locator_for`] |
//!
//! Matching compares letters and digits alone, from the start of one word to the end of another.
//! Case, accents, punctuation, spacing and markup count for nothing. A hyphenated compound is one
//! word, so "four" is not found in "twenty-four".

mod cite;
mod clauses;
mod coverage;
mod credits;
mod find;
mod fold;
mod header;
mod language;
mod lines;
mod locator;
mod markup;
mod nearest;
mod numbers;
mod pages;
mod phrase;
mod record;
mod roman;
mod scan;
mod selector;
mod sieve;
mod text;
mod witness;
mod wording;
mod words;

pub use coverage::SegmentKind;
pub use find::{Candidate, LocateError};
pub use fold::{MOST_ILLEGIBLE, fold, is_hyphen, one_line};
pub use language::{Cue, LANGUAGES, Language, Unread};
pub use locator::Locator;
pub use numbers::{Number, Setting};
pub use pages::{page_mark, page_number_in};
pub use record::Record;
pub use roman::roman_value;
pub use selector::{Identity, Selector, WitnessError};
pub use text::Text;
pub use witness::{Passage, Witness};
pub use wording::{Sense, Telling};
