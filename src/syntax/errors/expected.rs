//! Says what could stand where the parser stopped.

use super::{Failed, Fault, layout::DEED_FIRST, samples};
use crate::syntax::{Rule, node::keyword_of, token::Kind};

const MOST_LISTED: usize = 8;

pub fn describe(failed: &Failed) -> Fault {
    let found = failed.words.get(failed.at);
    if failed.rule == Rule::thrown_line {
        let hint = "give its value (`4`), its name, or the faces of the dice (`6,2` or `2 flat`)";
        return Fault::new(0..failed.text.len(), "this is not a throw", hint);
    } else if failed.rule == Rule::row_line {
        let hint = "write the names of the spaces with blanks between them, and `.` for a hole";
        let place = failed.bytes(failed.at..failed.at + usize::from(found.is_some()));
        return Fault::new(place, "this does not fit in a row of the board", hint);
    } else if let Some(first) = found.filter(|_| failed.at == 0) {
        return bad_start(failed, first.text);
    }
    // An unknown effect reads as the name of a player who `misses` turns.
    if failed.expected == [Rule::k_miss] {
        let word = &failed.words[failed.at - 1];
        let hint = "write `send`, `move piece`, `throw again`, `miss`, `end turn`, `mark`, `set`, `add`, `subtract`, `carry`, `split`, `cancel`, `clear hand`, `give`, `win` or `lose`";
        return Fault::at(
            word,
            format!("`{}` is not something that a rule can do", word.text),
            hint,
        )
        .with_samples();
    }
    let hint = match possibilities(failed)[..] {
        [] if failed.expected.contains(&Rule::EOI) => {
            "end the statement before it; a remark needs a `#`".into()
        }
        [] => "see how it is written above".into(),
        [ref only] => format!("write {only}"),
        [ref most @ .., ref last] => format!("write {} or {last}", most.join(", ")),
    };
    let fault = match found {
        Some(word) if !word.is("[") && !word.is("]") => {
            let what = if word.kind == Kind::Quoted {
                "this quotation".into()
            } else {
                format!("`{}`", word.text)
            };
            Fault::at(word, format!("{what} does not fit here"), hint)
        }
        _ => {
            let before = failed.words[..failed.at].last().map_or("", |word| word.text);
            let message = format!("something is missing after `{before}`");
            Fault::new(failed.bytes(failed.at..failed.at), message, hint)
        }
    };
    fault.with_samples()
}

fn bad_start(failed: &Failed, word: &str) -> Fault {
    let (message, hint) = match failed.rule {
        Rule::script_line => (
            format!("no line of an example begins with `{word}`"),
            "begin with `given`, `expect`, or a seat such as `P1`",
        ),
        Rule::option_line => {
            (format!("`{word}` cannot name an option"), "begin with one word or number")
        }
        _ if word.eq_ignore_ascii_case("if") || word.eq_ignore_ascii_case("when") => {
            (format!("no statement begins with `{word}`"), DEED_FIRST)
        }
        _ => (
            format!("no statement begins with `{word}`"),
            "begin with a word such as `players`, `board`, `track`, `pieces`, `dice`, `throw`, `capture`, `forbid`, `on` or `win`; or with `#`, if this is a remark",
        ),
    };
    let fault = Fault::new(failed.bytes(0..1), message, hint);
    if samples::of(failed).is_empty() { fault } else { fault.with_samples() }
}

/// What must come next; or, if the statement could end here, that it should.
fn possibilities(failed: &Failed) -> Vec<String> {
    use Rule::*;
    let could_end = failed.expected.contains(&EOI);
    // Nearly any phrase can be continued by these, so they say little.
    let is_filler = |rule: &Rule| {
        matches!(
            rule,
            p_plus
                | p_minus
                | p_times
                | p_divide
                | k_mod
                | k_can
                | k_of
                | k_miss
                | citation
                | p_cite
                | EOI
        )
    };
    let mut phrases: Vec<String> = vec![];
    let useful =
        failed.expected.iter().filter(|rule| failed.expected.len() == 1 || !is_filler(rule));
    for words in useful.filter_map(|&rule| phrase(rule)) {
        if !phrases.contains(&words) {
            phrases.push(words);
        }
    }
    if phrases.len() > MOST_LISTED && could_end {
        phrases.clear();
    }
    phrases
}

/// A part of the grammar, as a reader of the manual knows it.
fn phrase(rule: Rule) -> Option<String> {
    use Rule::*;
    let words = match rule {
        number | head_count | clauses | lot | sum | product | range | worth => "a number",
        name | option_name | noun | property | stem => "a name",
        space | leg | route | jump | numbered | placement => "a space",
        region | region_list => "a space or the name of some spaces",
        place => "a place (a space, `start`, `reserve`, `captured` or `finished`)",
        string => "words in double quotes",
        expr | conjunction | negation | comparison => "a condition or a number",
        comparator => "a comparison such as `= 2`",
        membership => "`is`, `in`",
        selector | crowd => "some pieces (such as `enemy piece`)",
        filter => "where the pieces are (such as `in reserve`)",
        holder => "a piece or a player",
        effects | send | shift | carry | split | mark | set | add | subtract | another_throw
        | cancel | clear_hand | end_turn | give | miss | fate => {
            "what happens (such as `send victim to start`, `throw again` or `miss 1 turn`)"
        }
        event => {
            "an event (`landing`, `passing`, `leaving`, `capture`, `finishing`, `move`, `lap`, `throw`, `no move`, `turn`, `end of turn` or `start`)"
        }
        face => "a face of the die",
        fall | showing | thrown => "how the dice lie (such as `3 flat`)",
        throws => "the value or name of a throw",
        scope => "`piece`, `player`, `team`, `space`, `turn` or `game`",
        witness | provenance => "the name of a source, or `assumed`",
        record_id => "the Id of the record",
        page => "a page",
        ordinal => "which occurrence it is (such as `2nd`)",
        seat => "a seat (such as `P1`)",
        deed => "`throws`, `moves` or `passes`",
        notation => "a position",
        move_text => "a move (such as `3 to 5`)",
        for_player => "`for`",
        p_bar => "`|`",
        p_close => "`)`",
        p_colon => "`:`",
        p_comma => "`,`",
        p_end_cite => "`]`",
        p_equals => "`=`",
        p_open => "`(`",
        _ => return keyword_of(rule).map(|word| format!("`{word}`")),
    };
    Some(words.into())
}
