//! Looks for a few small changes that make a line parse, and make sense.

use super::{
    Failed, Fault, Names,
    slips::{self, Slip, Sort},
};
use crate::{
    budgets,
    syntax::{
        Rule,
        token::{is_keyword, words},
    },
};

const MOST_CHANGES: usize = 6;
const LONGEST_SHOWN: usize = 90;

pub fn suggest(failed: &Failed, names: &Names) -> Option<Fault> {
    if failed.rule == Rule::row_line {
        return None;
    }
    let (slip, mended) =
        Search { names, effort: budgets::SUGGESTION_BYTES }.mend(failed, &[], &[])?;
    let is_citation = slip.words.start > failed.body_length() || slip.better.starts_with('[');
    let shown = mended.map(|mended| excerpt(&mended, is_citation));
    let hint = match shown.filter(|shown| shown.len() <= LONGEST_SHOWN) {
        _ if slip.sort == Sort::Misspelling => format!("did you mean `{}`?", slip.better),
        Some(shown) => format!("write `{shown}`"),
        None if slip.better.is_empty() => "remove it".into(),
        None => format!("write `{}` here", slip.better),
    };
    Some(Fault::new(failed.bytes(slip.words), slip.message, hint))
}

struct Search<'a> {
    names: &'a Names,
    /// The bytes that may still be parsed.
    effort: usize,
}

impl Search<'_> {
    /// The first slip of the line, with the whole line mended if that can be done.
    /// `made` are the changes so far, and `doubted` the words that they touch.
    fn mend(
        &mut self,
        failed: &Failed,
        made: &[Sort],
        doubted: &[String],
    ) -> Option<(Slip, Option<String>)> {
        let mut promising = vec![];
        for slip in slips::possible(failed) {
            let made = [made, &[slip.sort]].concat();
            // Between them, these two can make anything of anything.
            if made.contains(&Sort::Order) && made.contains(&Sort::Omission) {
                continue;
            }
            let (text, doubted) = (slip.mend(failed), [doubted, &slip.touched(failed)].concat());
            let Some(left) = self.effort.checked_sub(text.len()) else { break };
            self.effort = left;
            let unread = |failed: &Failed| failed.words.len() - failed.at;
            match Failed::read(failed.rule, &text).map(|still| unread(&still)) {
                None if self.names.make_sense_of(failed.rule, &text, &doubted) => {
                    return Some((slip, Some(text)));
                }
                Some(left) if left + usize::from(slip.better.is_empty()) < unread(failed) => {
                    promising.push((slip, text, made, doubted))
                }
                _ => {}
            }
        }
        for (slip, text, made, doubted) in
            promising.iter().take(2).filter(|_| made.len() + 1 < MOST_CHANGES)
        {
            let still = Failed::read(failed.rule, text)?;
            if let Some((_, Some(mended))) = self.mend(&still, made, doubted) {
                return Some((slip.clone(), Some(mended)));
            }
        }
        let mut slips = promising.into_iter().map(|(slip, ..)| slip);
        slips.find(|slip| is_plain_misspelling(failed, slip)).map(|slip| (slip, None))
    }
}

/// One that is worth telling of even though the rest of the line cannot be mended.
fn is_plain_misspelling(failed: &Failed, slip: &Slip) -> bool {
    let word = || failed.words[slip.words.start].text;
    slip.sort == Sort::Misspelling
        && word().len() > 3
        && !is_keyword(word())
        && strsim::osa_distance(&word().to_lowercase(), &slip.better) == 1
}

/// The statement or else its citations, on one line.
fn excerpt(text: &str, of_citation: bool) -> String {
    let words = words(text);
    let (body, citations) =
        words.split_at(words.iter().position(|word| word.is("[")).unwrap_or(words.len()));
    let (mut shown, mut end) = (String::new(), None);
    for word in if of_citation || body.is_empty() { citations } else { body } {
        if end.is_some_and(|end| end < word.start) && !matches!(word.text, "," | ":" | "]") {
            shown.push(' ');
        }
        shown.push_str(word.text);
        end = Some(word.end());
    }
    shown
}
