//! Decides where clauses end. Letter case plays no part, and a single line break only between the
//! items of a numbered list, so that a text divides the same way however it was copied.

use super::roman::roman_value;

/// Their full stop never ends a clause.
const ABBREVIATIONS: &[&str] = &[
    "approx", "bzw", "cf", "dr", "esp", "messrs", "mlle", "mme", "mr", "mrs", "prof", "rev", "st",
    "vgl", "viz", "vs",
];

/// Abbreviations only when a number follows.
const BEFORE_NUMBERS: &[&str] = &[
    "art", "ca", "ch", "chap", "fig", "figs", "fol", "no", "nos", "p", "pl", "pp", "sec", "sect",
    "vol", "vols",
];

/// Like initials, these may stand inside a sentence or at its end.
const MAY_END_SENTENCE: &[&str] = &["al", "cit", "ed", "etc", "ff", "ft", "ibid", "jr", "op"];

/// Words that show a new sentence after an initial: "square B. The next", not "B. Smith".
const OPENERS: &[&str] = &[
    "after", "all", "an", "any", "at", "but", "each", "every", "he", "if", "in", "it", "neither",
    "no", "on", "she", "the", "then", "there", "these", "they", "this", "thus", "we", "when",
    "whoever", "you",
];

/// After these, German writes an ordinal with a full stop: "das 12. Feld".
const BEFORE_ORDINALS: &[&str] = &[
    "am", "aufs", "beim", "das", "dem", "den", "der", "des", "im", "ins", "jedes", "vom", "zum",
    "zur",
];

/// What a word is to the clauses around it.
#[derive(Clone, Copy)]
pub struct Role {
    pub opens_clause: bool,
    /// It numbers a section, or an item of a list.
    pub is_label: bool,
}

/// What a full stop straight after a word would mean.
#[derive(Clone, Copy, Default, PartialEq)]
enum Stop {
    #[default]
    Ends,
    NeverEnds,
    EndsUnlessNumberFollows,
    EndsIfOpenerFollows,
}

/// Takes the words of a text in order.
#[derive(Default)]
pub struct ClauseReader {
    has_begun: bool,
    stop: Stop,
    after_single_letter: bool,
    after_german_article: bool,
    /// The number of the next item, while a list is running.
    next_item: Option<u32>,
}

impl ClauseReader {
    /// Reads a word, given the gap before it and the text after it.
    pub fn read(&mut self, gap: &str, key: &str, after: &str) -> Role {
        let opens_paragraph = !self.has_begun || has_blank_line(gap);
        // Scribes set a numeral between points: "las .xv. tablas".
        let is_pointed = gap == " ." && after.starts_with('.') && roman_value(key).is_some();
        let opens_sentence =
            opens_paragraph || (gap != " " && !is_pointed && self.ends_sentence(gap, key));
        if opens_paragraph {
            self.next_item = None;
        }
        let continues_list = |item: &u32| self.next_item == Some(*item) && gap.contains('\n');
        let item = item_number(key, after).filter(|item| opens_sentence || continues_list(item));
        let is_label = item.is_some() || is_section_number(key, opens_sentence, after);
        self.next_item = item.map(|item| item + 1).or(self.next_item);

        let is_letter = key.len() == 1 && !starts_with_digit(key);
        let is_in_series = is_letter && self.after_single_letter && gap.trim_end() == ".";
        let is_ordinal = self.after_german_article && item_number(key, after).is_some();
        self.after_german_article = after.starts_with(' ')
            && after[1..].starts_with(|c: char| c.is_ascii_digit())
            && BEFORE_ORDINALS.contains(&key);
        self.stop = if is_label || is_in_series || is_ordinal || is_pointed {
            Stop::NeverEnds
        } else {
            stop_after(key, is_letter, after)
        };
        self.after_single_letter = is_letter;
        self.has_begun = true;
        Role { opens_clause: opens_sentence || item.is_some() || gap.contains(';'), is_label }
    }

    fn ends_sentence(&self, gap: &str, next: &str) -> bool {
        let marks: Vec<char> = gap.chars().filter(|c| !c.is_whitespace()).collect();
        marks.iter().enumerate().any(|(at, mark)| {
            let before = at.checked_sub(1).map(|at| marks[at]);
            let is_dot = |mark: Option<char>| matches!(mark, Some('.' | '…'));
            match mark {
                // An editor's doubt, "(?)", is not a question.
                '?' | '!' => !matches!(before, Some('(' | '[')),
                '.' if is_dot(before) || is_dot(marks.get(at + 1).copied()) => false,
                '.' if at == 0 => self.stop_ends(next, marks.get(1).copied()),
                '.' | '。' => true,
                _ => false,
            }
        })
    }

    fn stop_ends(&self, next: &str, next_mark: Option<char>) -> bool {
        match self.stop {
            _ if matches!(next_mark, Some(',' | ':')) => false,
            Stop::Ends => true,
            Stop::NeverEnds => false,
            Stop::EndsUnlessNumberFollows => !starts_with_digit(next) && !is_roman(next),
            Stop::EndsIfOpenerFollows => OPENERS.contains(&next),
        }
    }
}

fn stop_after(key: &str, is_letter: bool, after: &str) -> Stop {
    if after.starts_with(' ') {
        // The usual case, which is spared the lists.
        Stop::Ends
    } else if is_letter || MAY_END_SENTENCE.contains(&key) {
        Stop::EndsIfOpenerFollows
    } else if ABBREVIATIONS.contains(&key) {
        Stop::NeverEnds
    } else if BEFORE_NUMBERS.contains(&key) {
        Stop::EndsUnlessNumberFollows
    } else {
        Stop::Ends
    }
}

pub fn starts_with_digit(key: &str) -> bool {
    key.starts_with(|c: char| c.is_ascii_digit())
}

fn is_roman(key: &str) -> bool {
    key.chars().all(|c| "ivxl".contains(c))
}

fn has_blank_line(gap: &str) -> bool {
    let mut whole_lines = gap.split_inclusive('\n').skip(1).filter(|line| line.ends_with('\n'));
    whole_lines.any(|line| line.chars().all(|c| c.is_whitespace() || c == '>'))
}

/// The number of what looks like an item: `3.` or `3)`.
fn item_number(key: &str, after: &str) -> Option<u32> {
    let is_marked = after.starts_with(['.', ')']) && !after.starts_with("..");
    (is_marked && key.len() <= 3).then(|| key.parse().ok())?
}

/// `7.1.3` anywhere, and `7.1.` where a sentence opens.
fn is_section_number(key: &str, opens_sentence: bool, after: &str) -> bool {
    let stops = || key.matches('.').count();
    starts_with_digit(key)
        && stops() >= if opens_sentence && after.starts_with('.') { 1 } else { 2 }
}

#[cfg(test)]
mod tests {
    use crate::evidence::words::Words;

    fn clauses(text: &str) -> usize {
        let words = Words::read(text, 0..text.len());
        words.clauses_in(&(0..words.len()))
    }

    #[test]
    fn stops_and_blank_lines_end_a_clause() {
        for text in [
            "go on. Then rest",
            "go on ; then rest",
            "who goes? The eldest",
            "“Home!” she calls",
            "heading\n \nbody",
            "it counts\n15. Then rest",
            "go on.[12] Then rest",
            "to square B. The next",
            "he says no. Then rest",
            "(cups, etc.). Jars too",
            "1. Throw\n2. Move",
        ] {
            assert_eq!(clauses(text), 2, "{text}");
            assert_eq!(clauses(&text.to_lowercase()), 2, "{text}");
        }
    }

    #[test]
    fn other_stops_do_not() {
        for text in [
            "Dr. J. R. Vole saw it",
            "a cup, _i.e._ the goal, e. g. this",
            "at No. 9 in Fig. 4 and Chap. XI",
            "7.1.3. Marsh games",
            "_=4.=_ If a cup falls",
            "of 2.5 spans",
            "auf das 12. Feld",
            "con .xv. tablas",
            "he hath\n\n[Pg 162]\n\nnot, and\n[3]\nso on",
            "and so....The rest . . . is… lost",
            "all up (?) counts 9",
            "cups, etc., are\nset [Illustration: A cup.] out",
        ] {
            assert_eq!(clauses(text), 1, "{text}");
        }
    }
}
