//! The slips that people make in a line, each with the change that would mend it.

use super::{
    Failed, guesses,
    sense::is_built_in,
    synonyms::{OTHER_WORDS, is_spare},
};
use crate::syntax::{
    Rule, nearest,
    number_words::{TENS, UNITS},
    token::{KEYWORDS, Kind, Token, is_keyword},
};
use std::ops::Range;

#[derive(Clone)]
pub struct Slip {
    /// The words to take out. If there are none, `better` goes in before the first.
    pub words: Range<usize>,
    pub better: String,
    pub message: String,
    pub sort: Sort,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Sort {
    Misspelling,
    Omission,
    Order,
    Other,
}

/// What is most often left out.
const SMALL_WORDS: [&str; 12] =
    [":", "=", "of", "on", "in", "when", "by", "per", "|", ",", "to", "as"];

/// A mistaken word is often taken for a name, so the parser stops a little after it.
const LOOK_BACK: usize = 3;

/// The likeliest first.
pub fn possible(failed: &Failed) -> Vec<Slip> {
    let count = failed.words.len();
    let gaps = (failed.at.saturating_sub(LOOK_BACK)..=failed.at).rev();
    let near = gaps.clone().filter(|&at| at < count);
    let mut slips: Vec<Slip> = vec![];
    slips.extend(near.clone().filter_map(|at| number_in_words(failed, at)));
    slips.extend(stray_mark(failed).filter(|slip| failed.words[slip.words.start].is(".")));
    slips.extend(round_citation(failed));
    slips.extend(condition_last(failed));
    slips.extend(near.clone().filter_map(|at| guesses::sent_away(failed, at)));
    slips.extend(near.clone().filter_map(|at| guesses::unmark(failed, at)));
    slips.extend(near.clone().filter_map(|at| guesses::cannot_move(failed, at)));
    slips.extend(near.clone().flat_map(|at| other_words(failed, at)));
    let mut misspelt: Vec<Slip> = near.clone().flat_map(|at| misspellings(failed, at)).collect();
    misspelt.sort_by_key(|slip| is_keyword(failed.words[slip.words.start].text));
    slips.extend(misspelt);
    slips.extend(bare_list(failed));
    slips.extend(either_number(failed));
    slips.extend(near.clone().filter_map(|at| joined(failed, at)));
    slips.extend(stray_mark(failed));
    slips.extend(near.filter_map(|at| spare_word(failed, at)));
    slips.extend(other_orders(failed));
    slips.extend(unquoted(failed));
    slips.extend(gaps.filter(|&at| at > 0 && at < count).flat_map(left_out));
    slips.retain(|slip| slip.better != "=" || wants_equals(failed, slip));
    slips.retain(|slip| slip.better != "when" || guesses::wants_when(failed, slip));
    slips
}

/// Almost any two words parse with `=` between them, so it must be where one is likely.
fn wants_equals(failed: &Failed, slip: &Slip) -> bool {
    let names = ["track", "branch", "spaces", "define"];
    let is_first = !failed.words[..slip.words.start].iter().any(|word| word.is("="));
    failed.words.get(slip.words.end).is_some_and(|next| next.kind == Kind::Number)
        || is_first && names.iter().any(|name| failed.words[0].is(name))
        || matches!(text_of(failed, slip.words.clone()), "==" | "equals")
}

impl Slip {
    pub fn new(words: Range<usize>, better: impl Into<String>, message: impl Into<String>) -> Slip {
        let sort = if words.is_empty() { Sort::Omission } else { Sort::Other };
        Slip { words, better: better.into(), message: message.into(), sort }
    }

    /// The words to which the change gives a new part to play.
    pub fn touched(&self, failed: &Failed) -> Vec<String> {
        let first = match self.sort {
            Sort::Omission => self.words.start - 1,
            Sort::Order => self.words.start,
            Sort::Misspelling | Sort::Other => self.words.end,
        };
        failed.words.iter().take(self.words.end + 1).skip(first).map(|it| it.text.into()).collect()
    }

    pub fn mend(&self, failed: &Failed) -> String {
        let bytes = failed.bytes(self.words.clone());
        format!("{} {} {}", &failed.text[..bytes.start], self.better, &failed.text[bytes.end..])
            .trim()
            .into()
    }
}

fn text_of<'a>(failed: &Failed<'a>, words: Range<usize>) -> &'a str {
    &failed.text[failed.bytes(words)]
}

fn number_in_words(failed: &Failed, at: usize) -> Option<Slip> {
    let find = |at: usize, names: &[&str]| {
        names.iter().position(|name| failed.words.get(at).is_some_and(|word| word.is(name)))
    };
    let number = find(at, &UNITS).or(find(at, &TENS).map(|tens| 20 + 10 * tens))?;
    let has_hyphen = number >= 20 && failed.words.get(at + 1).is_some_and(|word| word.is("-"));
    let (number, length) = match find(at + 2, &UNITS[..10]).filter(|_| has_hyphen) {
        Some(units) => (number + units, 3),
        None => (number, 1),
    };
    Some(Slip::new(at..at + length, number.to_string(), "numbers are written in figures"))
}

fn stray_mark(failed: &Failed) -> Option<Slip> {
    let mark = |at: usize| Some((at, failed.words.get(at).filter(|word| word.kind == Kind::Mark)?));
    let is_last = failed.at >= failed.body_length().min(failed.words.len());
    let before = || mark(failed.at.checked_sub(1)?).filter(|(_, mark)| is_last && mark.is(","));
    let (at, mark) =
        before().or(mark(failed.at)).filter(|(_, mark)| !"[]()".contains(mark.text))?;
    let ends = failed.words.get(at + 1).is_none_or(|next| next.is("["));
    let message = match mark.text {
        "." if !ends => return None,
        "." => "a statement does not end with a full stop".into(),
        "," if ends => "nothing follows this `,`".into(),
        // Without its sign, the number would mean something else.
        "-" | "−" if at > 0 => return None,
        "+" | "*" | "/" | "<" | ">" | "<=" | ">=" | "!=" | "%" => return None,
        "!" if !ends => return None,
        other => format!("this `{other}` is not needed"),
    };
    Some(Slip::new(at..at + 1, "", message))
}

fn round_citation(failed: &Failed) -> Option<Slip> {
    let (open, count) = (failed.words.iter().rposition(|word| word.is("("))?, failed.words.len());
    let is_cited =
        failed.words[open..].iter().any(|word| word.kind == Kind::Quoted || word.is("assumed"));
    (is_cited && failed.words[count - 1].is(")")).then(|| {
        let better = format!("[{}]", text_of(failed, open + 1..count - 1));
        Slip::new(open..count, better, "a citation goes in square brackets")
    })
}

/// `on landing in 5, 9: ...`, `on landing in 5 or 9: ...`
fn bare_list(failed: &Failed) -> Option<Slip> {
    let start = failed.at.checked_sub(1)?;
    let before = failed.words[..start].last()?;
    ["in", "leaving", "passing"].iter().find(|word| before.is(word))?;
    let is_item = |pair: &&[Token]| ["or", "and", ","].iter().any(|joiner| pair[0].is(joiner));
    let more = failed.words[failed.at..].chunks_exact(2).take_while(is_item).count();
    let list = start..failed.at + 2 * more;
    let items: Vec<&str> = failed.words[list.clone()].iter().step_by(2).map(|it| it.text).collect();
    let better = format!("({})", items.join(", "));
    (more > 0).then(|| Slip::new(list, better, "here a list goes in round brackets"))
}

/// `enter on 1 or 6`. Between anything but numbers, a comma might mean "and".
fn either_number(failed: &Failed) -> Option<Slip> {
    let [before, or, after, ..] = &failed.words[failed.at.checked_sub(1)?..] else { return None };
    (or.is("or") && [before.kind, after.kind] == [Kind::Number; 2]).then(|| {
        Slip::new(failed.at..failed.at + 1, ",", "these are joined by a comma, not by `or`")
    })
}

/// `on landing: throw again when ...`
fn condition_last(failed: &Failed) -> Option<Slip> {
    let body = &failed.words[..failed.body_length()];
    let guard = body.iter().position(|word| word.is("when") || word.is("unless"))?;
    let colon = body[..guard].iter().rposition(|word| word.is(":"))?;
    let better = format!("{}{}", text_of(failed, guard..body.len()), text_of(failed, colon..guard));
    Some(Slip::new(colon..body.len(), better, "the condition goes before the colon"))
}

fn other_words(failed: &Failed, at: usize) -> Vec<Slip> {
    let mut slips = vec![];
    for (phrases, ours) in OTHER_WORDS {
        let is_here = |phrase: &&&str| {
            let mut words = failed.words[at..].iter();
            phrase.split(' ').all(|part| words.next().is_some_and(|word| word.is(part)))
        };
        let Some(phrase) = phrases.iter().find(is_here) else { continue };
        // Effects and the spaces of a track keep their order, but no other list does.
        let has = |text| failed.words[..at].iter().any(|word| word.is(text));
        let has_effects = has(":") && (has("on") || has("capture") || has("action"));
        let is_ordered = has_effects || has("track") || has("branch");
        let keeps_order =
            |better: &&&str| **better != "," || !phrase.ends_with("then") || is_ordered;
        slips.extend(ours.iter().filter(keeps_order).map(|&better| {
            let message = match better {
                "," => format!("these are joined by a comma, not by `{phrase}`"),
                "|" => format!("the faces of a die are parted by `|`, not by `{phrase}`"),
                _ => format!("here the language has `{better}`, not `{phrase}`"),
            };
            Slip::new(at..at + phrase.split(' ').count(), better, message)
        }));
    }
    slips
}

fn misspellings(failed: &Failed, at: usize) -> Vec<Slip> {
    let word = failed.words[at];
    // `can't` is no slip for `can`.
    let is_doubtful = word.kind == Kind::Word
        && !word.text.contains(|c: char| c.is_ascii_digit())
        && !["n't", "n’t"].iter().any(|ending| word.text.ends_with(ending));
    // A short word or a keyword is close to many others, so it is doubted only where the parser stopped.
    if !is_doubtful || at != failed.at && (word.text.len() < 3 || is_keyword(word.text)) {
        return vec![];
    }
    let mut known: Vec<&str> =
        KEYWORDS.iter().map(String::as_str).filter(|it| !word.is(it)).collect();
    let mut slips = vec![];
    while let Some(near) = nearest(word.text, &known).filter(|_| slips.len() < 4).map(String::from)
    {
        known.retain(|it| *it != near);
        let typed = word.text.to_lowercase();
        // Two slips, one of them in the first letter, make another word.
        if !typed.starts_with(&near[..1]) && strsim::osa_distance(&typed, &near) > 1 {
            continue;
        }
        let message = match is_keyword(word.text) || is_built_in(word.text) {
            true => format!("`{}` does not fit here", word.text),
            false => format!("`{}` is not a word of the language", word.text),
        };
        slips.push(Slip { sort: Sort::Misspelling, ..Slip::new(at..at + 1, near, message) });
    }
    slips
}

/// `players2`, `3x8`, `2d6`, `'Title'`, and a name with a hyphen in it.
fn joined(failed: &Failed, at: usize) -> Option<Slip> {
    let word = failed.words[at];
    if let [first, hyphen, second, ..] = failed.words[at..]
        && hyphen.is("-")
        && (first.kind, second.kind) == (Kind::Word, Kind::Word)
        && first.end() + 1 == second.start
    {
        let better = format!("{}_{}", first.text, second.text);
        return Some(Slip::new(at..at + 3, better, "a name cannot have a hyphen in it"));
    }
    let is_number = |text: &str| text.parse::<u32>().is_ok();
    let numbers_round =
        |letter| word.text.split_once(letter).filter(|(a, b)| is_number(a) && is_number(b));
    let not_so = format!("`{}` is not how the language writes this", word.text);
    if let Some((rows, columns)) = numbers_round('x') {
        return Some(Slip::new(at..at + 1, format!("{rows} by {columns}"), not_so));
    } else if let Some((dice, faces)) = numbers_round('d') {
        return Some(Slip::new(at..at + 1, format!("{dice}: 1 to {faces}"), not_so));
    }
    let cut = word.text.char_indices().map(|(cut, _)| cut).take(16).find(|&cut| {
        let (first, rest) = word.text.split_at(cut);
        is_keyword(first) && (is_number(rest) || is_keyword(rest))
            || is_number(first) && is_keyword(rest)
    })?;
    let better = format!("{} {}", &word.text[..cut], &word.text[cut..]);
    (!is_keyword(word.text))
        .then(|| Slip::new(at..at + 1, better, format!("a space is missing in `{}`", word.text)))
}

fn spare_word(failed: &Failed, at: usize) -> Option<Slip> {
    let word = failed.words[at];
    let is_repeated = word.kind == Kind::Word && at > 0 && failed.words[at - 1].is(word.text);
    (is_repeated || at > 0 && is_spare(failed, at))
        .then(|| Slip::new(at..at + 1, "", format!("`{}` is not needed here", word.text)))
}

/// A few words turned round, or the end of the statement brought to the front.
fn other_orders(failed: &Failed) -> Vec<Slip> {
    let length = failed.body_length();
    let mut turns = vec![];
    for start in failed.at.saturating_sub(2)..=failed.at {
        turns.extend([(start..start + 2, 1), (start..start + 3, 1), (start..start + 3, 2)]);
    }
    turns.extend((1..length.min(4)).map(|last| (0..length, length - last)));
    turns.retain(|(words, _)| {
        words.end <= length
            && failed.words[words.clone()].iter().all(|word| word.kind != Kind::Mark)
    });
    // With no word reserved, many orders parse; only one that begins or ends with a keyword is likely.
    turns.retain(|(words, cut)| {
        let (first, second) = (failed.words[words.start], failed.words[words.start + cut]);
        words.start == 0
            || first.kind != Kind::Word
            || second.kind != Kind::Word
            || is_keyword(first.text) && is_keyword(second.text)
            || failed.words[0].is("board")
    });
    let turn = |(words, cut): (Range<usize>, usize)| {
        let (first, second) = (words.start..words.start + cut, words.start + cut..words.end);
        let better = format!("{} {}", text_of(failed, second), text_of(failed, first));
        Slip { sort: Sort::Order, ..Slip::new(words, better, "these words go in another order") }
    };
    turns.into_iter().map(turn).collect()
}

fn unquoted(failed: &Failed) -> Option<Slip> {
    let rest = failed.words.get(failed.at..).filter(|_| failed.expected.contains(&Rule::string))?;
    let length = rest
        .iter()
        .take_while(|word| word.kind != Kind::Quoted && !"[]".contains(word.text))
        .count();
    let words = failed.at..failed.at + length;
    let is_required = failed.expected.len() == 1 || length > 2 && !rest[0].is("from");
    let inside = text_of(failed, words.clone()).trim_matches(['\'', '‘', '’', '`']);
    (length > 0 && is_required)
        .then(|| Slip::new(words, format!("\"{inside}\""), "this goes in double quotes"))
}

fn left_out(at: usize) -> impl Iterator<Item = Slip> {
    SMALL_WORDS
        .into_iter()
        .map(move |word| Slip::new(at..at, word, format!("`{word}` is missing here")))
}
