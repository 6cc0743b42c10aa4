//! Changes that depend on what the author meant, where one that merely parses would mislead.

use super::{Failed, Fault, parses, slips::Slip};
use crate::syntax::{built_in, token::Token};

/// Words that are seldom found outside a condition.
const OF_CONDITIONS: &str = "= < > <= >= != is not can own enemy piece pieces value from to landing passing \
    leaving entering finishing capturing overshooting backward doubles afterwards taking";

/// `remove victim`, which names no place to send it to.
pub fn sent_away(failed: &Failed, at: usize) -> Option<Slip> {
    let (verb, rest) = failed.words.get(at..failed.body_length())?.split_first()?;
    let rest = rest.split(|word| word.is(",")).next()?;
    let is_effect = failed.words[..at].iter().any(|word| word.is(":"))
        && is_among(&failed.words[at - 1], &[":", ","])
        && is_among(verb, &["remove", "take", "kill", "capture", "return"]);
    let whom = rest.split(|word| is_among(word, &["from", "off", "out", "away"])).next()?;
    let names_pieces =
        |word: &Token| is_among(word, &["victim", "piece", "pieces", "own", "enemy"]);
    // These are dropped, so they must say nothing but that the piece leaves the board.
    let says_no_more = rest[whom.len()..].iter().all(|word| {
        is_among(word, &["from", "off", "out", "away", "of", "the", "board", "game", "play"])
    });
    if !is_effect || !says_no_more || rest.iter().any(|word| word.is("to")) {
        return None;
    }
    let whom = match whom {
        [] => "",
        [only] if only.is("it") => "",
        _ if whom.iter().any(names_pieces) => {
            &failed.text[failed.bytes(at + 1..at + 1 + whom.len())]
        }
        _ => return None,
    };
    let place = if verb.is("return") { "start" } else { "captured" };
    let message = format!("the language has no `{}` here: a piece is sent to a place", verb.text);
    Some(Slip::new(at..at + 1 + rest.len(), format!("send {whom} to {place}"), message))
}

/// `unmark piece as waiting`
pub fn unmark(failed: &Failed, at: usize) -> Option<Slip> {
    let (verb, rest) = failed.words.get(at..failed.body_length())?.split_first()?;
    let whom = rest.iter().position(|word| word.is("as")).filter(|_| verb.is("unmark"))?;
    let better = format!("mark {} not", &failed.text[failed.bytes(at + 1..at + 2 + whom)]);
    Some(Slip::new(at..at + 2 + whom, better, "the language has no `unmark`"))
}

/// `enemy cannot move`
pub fn cannot_move(failed: &Failed, at: usize) -> Option<Slip> {
    let [who, cannot, ..] = &failed.words[at..] else { return None };
    (is_among(who, &built_in::MOVERS) && is_among(cannot, &["cannot", "can't", "can’t"])).then(
        || {
            let message = format!("the language has no `{}`: `not` goes first", cannot.text);
            Slip::new(at..at + 2, format!("not {} can", who.text), message)
        },
    )
}

/// Any stray word parses after `when`. If the statement is whole without them, the words must look like a condition.
pub fn wants_when(failed: &Failed, slip: &Slip) -> bool {
    let before = &failed.text[..failed.bytes(slip.words.clone()).start];
    let mut after = failed.words[slip.words.end..].iter().take_while(|word| !word.is("["));
    !slip.words.is_empty()
        || !parses(failed.rule, before)
        || after.any(|word| OF_CONDITIONS.split(' ').any(|it| word.is(it)))
}

fn is_among(word: &Token, words: &[&str]) -> bool {
    words.iter().any(|it| word.is(it))
}

/// `move victim back by 6` would parse with `piece`, but mean something else.
pub fn moves_victim(failed: &Failed) -> Option<Fault> {
    let [verb, victim, next, ..] = &failed.words[failed.at.checked_sub(1)?..] else { return None };
    let is_by_steps = ["back", "forward", "by"].iter().any(|word| next.is(word));
    let hint = "`send` puts any piece on a step: `send victim to step (step of victim - 6)`";
    (verb.is("move") && victim.is("victim") && is_by_steps)
        .then(|| Fault::at(victim, "`move` is only for the moving piece", hint))
}
